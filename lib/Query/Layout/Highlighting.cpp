#include "lib/Query/Layout/Highlighting.h"

#include "lib/Query/Navigation/Symbols.h"
#include "lib/Query/Sketch/InlineAsm.h"
#include "lib/Query/Sketch/Locals.h"
#include "lib/Rules/Asm/AsmText.h"
#include "lib/Source/QuotedString.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

using Index = Sketch::Index;

bool isBuiltinType(StringRef word) {
  if (llvm::is_contained(
          {"index", "none", "complex", "memref", "tensor", "tuple", "vector"},
          word))
    return true;
  StringRef prefix = word.take_while(llvm::isLower);
  return llvm::is_contained({"i", "si", "ui", "f", "bf", "tf"}, prefix) &&
         prefix != word && llvm::isDigit(word[prefix.size()]);
}

class Highlighter {
public:
  Highlighter(Node &node, std::vector<Highlight> &found)
      : node(node), sketch(node), locals(sketch), found(found) {}

  void run(Range range) {
    for (Index i = 0; i < sketch.size() && sketch[i].offset < range.end; ++i)
      if (sketch[i].end() > range.begin)
        highlight(i);
  }

private:
  void highlight(Index index) {
    const Token &token = sketch[index];
    Sketch::Role role = sketch.places[index].role;
    auto add = [&](Highlight::Kind kind, bool isDefinition = false) {
      found.push_back({token.range(), kind, isDefinition});
    };
    if (role == Sketch::OpName)
      return add(Highlight::Op);
    if (role == Sketch::Key)
      return add(Highlight::Key);
    if (role == Sketch::SymbolName || token.is(Token::Symbol)) {
      std::optional<Symbol> symbol = resolveSymbol(node, sketch, index);
      return add(symbol && symbol->isFunction() ? Highlight::Function
                                                : Highlight::OtherSymbol,
                 role == Sketch::SymbolName);
    }

    bool definesAlias = index == 0 && node.item.kind == Item::Alias;
    if (token.is(Token::String)) {
      highlightAsm(index);
    } else if (token.is(Token::Value)) {
      const Locals::Definition *value = locals.resolve(index);
      bool isArgument =
          value && sketch.places[value->token].role != Sketch::Result;
      add(isArgument ? Highlight::Argument : Highlight::Value,
          value && value->token == index);
    } else if (token.is(Token::Block)) {
      add(Highlight::Block, role == Sketch::Label);
    } else if (token.is(Token::Attribute) && !sketch.isResultNumber(index)) {
      add(Highlight::Attribute, definesAlias);
    } else if (token.is(Token::Type) ||
               (token.is(Token::Word) && isBuiltinType(token.text))) {
      add(Highlight::Type, definesAlias);
    }
  }

  void highlightAsm(Index index) {
    AsmTokens tokens = asmTokensOf(sketch, sketch.places[index].op);
    if (index != tokens.text && index != tokens.constraints)
      return;
    QuotedString string(sketch[index]);
    if (index == tokens.text) {
      for (const Placeholder &each : parsePlaceholders(string.value()))
        if (each.kind == Placeholder::Operand)
          found.push_back({string.sourceOf(each.range), Highlight::AsmOperand});
      return;
    }
    for (const Constraint &each : parseConstraints(string.value()))
      if (!each.range.empty())
        found.push_back(
            {string.sourceOf(each.range), Highlight::AsmConstraint});
  }

  Node &node;
  Sketch sketch;
  Locals locals;
  std::vector<Highlight> &found;
};

} // namespace

std::vector<Highlight> findHighlights(Node &node, Range range) {
  std::vector<Highlight> found;
  if (node.item.kind != Item::Resources)
    Highlighter(node, found).run(range);
  return found;
}

} // namespace llvmlsp
