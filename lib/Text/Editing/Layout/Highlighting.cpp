#include "Editing/Layout/Highlighting.h"

#include "CheckLines/TestChecks.h"
#include "Editing/Navigation/Symbols.h"
#include "Syntax/AsmStrings.h"
#include "Syntax/InlineAsm.h"
#include "Syntax/Locals.h"
#include "Syntax/Manual.h"
#include "Syntax/QuotedString.h"
#include "Syntax/WordRoles.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;

bool isBuiltinType(StringRef word) {
  if (llvm::is_contained(
          {"index", "complex", "memref", "tensor", "tuple", "vector"}, word))
    return true;
  StringRef prefix = word.take_while(llvm::isLower);
  return llvm::is_contained({"i", "si", "ui", "f", "bf", "tf"}, prefix) &&
         prefix != word && llvm::isDigit(word[prefix.size()]);
}

/// Two calls of FileCheck may read one line, and a check may stand in code.
void sortAndDropOverlaps(std::vector<Highlight> &all) {
  std::ranges::stable_sort(all, {}, &Highlight::range);
  Offset end = 0;
  size_t kept = 0;
  for (const Highlight &each : all)
    if (each.range.begin >= end) {
      end = each.range.end;
      all[kept++] = each;
    }
  all.resize(kept);
}

class Highlighter {
public:
  Highlighter(Node &node, std::vector<Highlight> &found)
      : node(node), tree(treeOf(node)), locals(tree), found(found) {}

  void run(Range range) {
    for (Index i = 0; i < tree.size() && tree[i].offset < range.end; ++i)
      if (tree[i].end() > range.begin)
        highlight(i);
  }

private:
  void highlight(Index index) {
    const Token &token = tree[index];
    TokenRole role = tree.places[index].role;
    auto add = [&](Highlight::Kind kind, bool isDefinition = false) {
      found.push_back({token.range(), kind, isDefinition});
    };
    if (role == TokenRole::OpName)
      return add(Highlight::Op);
    if (role == TokenRole::Key || isBareProperty(index))
      return add(Highlight::Key);
    if (role == TokenRole::SymbolName || token.is(Token::Symbol)) {
      std::optional<Symbol> symbol = resolveSymbol(node, tree, index);
      return add(symbol && symbol->isFunction() ? Highlight::Function
                                                : Highlight::OtherSymbol,
                 role == TokenRole::SymbolName);
    }

    bool definesAlias = index == 0 && node.item.kind == Item::Alias;
    if (token.is(Token::String)) {
      highlightAsm(index);
    } else if (token.is(Token::Value)) {
      const Locals::Definition *value = locals.resolve(index);
      bool isArgument =
          value && tree.places[value->token].role != TokenRole::Result;
      add(isArgument ? Highlight::Argument : Highlight::Value,
          value && value->token == index);
    } else if (token.is(Token::Block)) {
      add(Highlight::Block, role == TokenRole::Label);
    } else if (token.is(Token::Attribute) && !tree.isResultNumber(index)) {
      add(Highlight::Attribute, definesAlias);
    } else if (token.is(Token::Type) || isTypeByPlace(tree, index) ||
               (token.is(Token::Word) && isBuiltinType(token.text))) {
      add(Highlight::Type, definesAlias);
    }
  }

  /// Such as the second key of `<alignment = 4, nontemporal>`.
  bool isBareProperty(Index index) const {
    if (!tree[index].is(Token::Word) || !isInPropertyList(tree, index))
      return false;
    const ManualPage *page = manualPage(tree.nameOf(tree.places[index].op));
    const ManualField *field = page ? page->field(tree[index].text) : nullptr;
    return field && field->kind == ManualField::Unit;
  }

  void highlightAsm(Index index) {
    AsmSyntax strings = asmSyntaxOf({tree, tree.places[index].op});
    bool isTemplate = strings.text && index == strings.text.begin;
    if (!isTemplate &&
        (!strings.constraints || index != strings.constraints.begin))
      return;
    QuotedString string(tree[index]);
    if (isTemplate) {
      for (const Placeholder &each : parsePlaceholders(string.value()))
        if (each.kind == Placeholder::Operand)
          found.push_back({string.sourceOf(each.range), Highlight::AsmOperand});
      return;
    }
    for (const WrittenConstraint &each : splitConstraints(string.value()))
      if (!each.range.empty())
        found.push_back(
            {string.sourceOf(each.range), Highlight::AsmConstraint});
  }

  Node &node;
  SyntaxTree tree;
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

std::vector<Highlight> findCheckHighlights(const Document &document) {
  TestChecks test = readTestChecks(document);
  std::vector<Highlight> found;
  for (const FileCheckCall &call : test.calls)
    for (const CheckDirective &check : call.checks) {
      if (check.kind != CheckDirective::Refused &&
          check.name.in(test.text).find_first_of("\r\n") == StringRef::npos)
        found.push_back({check.name, Highlight::Op});
      for (const VariableMention &each : check.variables)
        found.push_back({each.name, Highlight::Value, each.isDefinition});
      for (const PatternPiece &piece : check.pieces)
        if (piece.kind == PatternPiece::Regex)
          found.push_back({piece.range, Highlight::Regex});
    }
  sortAndDropOverlaps(found);
  return found;
}

void addCheckHighlights(std::vector<Highlight> &found, const Node &node,
                        Range range, ArrayRef<Highlight> checks) {
  Range own = node.range();
  size_t before = found.size();
  for (const Highlight *each = std::ranges::lower_bound(
           checks, Range{own.begin, own.begin}, {}, &Highlight::range);
       each != checks.end() && own.contains(each->range); ++each)
    if (each->range.begin < range.end && each->range.end > range.begin)
      found.push_back(*each);
  if (found.size() > before)
    sortAndDropOverlaps(found);
}

} // namespace llvmlsp
