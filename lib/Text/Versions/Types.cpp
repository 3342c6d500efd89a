#include "Versions/Types.h"

#include "Syntax/QuotedString.h"
#include "Versions/QuotedType.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::legacy {
namespace {

bool isSizedKeyword(StringRef word, StringRef prefix) {
  return word.consume_front(prefix) && !word.empty() &&
         llvm::all_of(word, llvm::isDigit);
}

/// Returns the builtin type that took the place of one of the LLVM dialect's,
/// or "".
StringRef builtinFor(StringRef keyword) {
  return llvm::StringSwitch<StringRef>(keyword)
      .Case("half", "f16")
      .Case("bfloat", "bf16")
      .Case("float", "f32")
      .Case("double", "f64")
      .Case("x86_fp80", "f80")
      .Case("fp128", "f128")
      .Case("x86_mmx", "vector<1xi64>") // As LLVM upgrades it.
      .Default(isSizedKeyword(keyword, "i") ? keyword : "");
}

bool isWordForType(StringRef word) {
  return isLlvmKeyword(word) || isScalarKeyword(word) ||
         isSizedKeyword(word, "f") ||
         llvm::is_contained({"bf16", "index", "vector"}, word);
}

class TypeRewriter {
public:
  explicit TypeRewriter(const SyntaxTree &tree) : tree(tree) {}

  std::vector<Rewrite> run() && {
    for (Index index = 0; index < tree.size();) {
      while (!groups.empty() && groups.back().end <= index)
        groups.pop_back();
      index = visit(index);
    }
    return std::move(rewrites);
  }

private:
  /// Returns the next index to look at.
  Index visit(Index index) {
    const Token &token = tree[index];
    if (std::optional<std::string> quoted = quotedTypeAt(tree, index))
      return rewriteQuoted(tree.typeAt(index), *quoted);

    StringRef keyword = token.text;
    bool isQualified = keyword.consume_front("!llvm.");
    bool isNested = !groups.empty() && groups.back().takesKeywords;
    bool isLlvm = isQualified || token.is("!llvm") ||
                  (isNested && isLlvmKeyword(keyword));
    if (tree.opens(index + 1, '<'))
      groups.push_back({tree.skip(index + 1), isLlvm});

    if (StringRef builtin = builtinFor(keyword);
        (isQualified || isNested) && !builtin.empty() && !token.is(builtin))
      replace(keyword == "x86_mmx" ? 19 : kAncient, tree.term(index),
              "'" + token.text + "' gave way to a builtin type", builtin);
    if (!isLlvm || !tree.opens(index + 1, '<'))
      return index + 1;
    if (keyword == "ptr" && pointeeAt(tree, index))
      return rewritePointer(tree.typeAt(index));
    if (keyword == "vec")
      rewriteVector(index);
    else if (keyword == "array")
      rewriteArray(index);
    return index + 1;
  }

  Index rewriteQuoted(Syntax type, StringRef quoted) {
    std::optional<std::string> unquoted = unquoteType(quoted);
    if (std::optional<std::string> modern =
            unquoted ? modernType(*unquoted) : std::nullopt)
      replace(kAncient, type, "LLVM types are no longer written in quotes",
              *modern);
    else
      rewrites.push_back(
          {type.range(),
           std::string("LLVM types are no longer written in quotes, and ") +
               (unquoted ? "this one does not give the fields of its named "
                           "struct; write '!llvm.struct<\"name\", (fields)>'"
                         : "this one is not a type of LLVM IR")});
    return type.end;
  }

  Index rewritePointer(Syntax type) {
    SmallVector<Syntax, 4> parts = tree.elementsOf(type.begin + 1);
    std::string opaque = tree[type.begin].text.str();
    if (parts.size() == 2 && !tree[parts[1].begin].is("0"))
      opaque += "<" + parts[1].text() + ">";
    replace(17, type, "pointers no longer have an element type", opaque);
    return type.end;
  }

  void rewriteVector(Index index) {
    Index element = elementAt(tree, index);
    bool isScalable = tree[index + 2].is('?');
    if (element != index + (isScalable ? 6 : 4) ||
        !tree[element - 2].is(Token::Number))
      return;
    std::string lanes = tree[element - 2].text.str();
    std::string head =
        "vector<" + (isScalable ? "[" + lanes + "]" : lanes) + "x";
    if (isLlvmKeyword(tree[element].text) && !tree[element].is("vec"))
      head += "!llvm.";
    std::vector<TextEdit> edits = tree.span(index, element).replace(head);
    if (!tree[element].startsLine)
      edits.back().range.end = tree[element].offset;
    rewrites.push_back(
        {tree.typeAt(index).range(),
         "'!llvm.vec' gave way to the builtin vector type: write '" + head +
             tree[element].text.str() + ">'",
         std::move(edits), false, 20});
  }

  void rewriteArray(Index index) {
    const Token &element = tree[index + 4];
    if (elementAt(tree, index) != index + 4 || !element.is(Token::Word) ||
        tree[index + 3].end() != element.offset)
      return;
    std::string size = tree[index + 2].text.str() + " x ";
    rewrites.push_back({tree.span(index + 2, index + 5).range(),
                        "the 'x' of an LLVM array must stand apart: write '" +
                            size + element.text.str() + "'",
                        tree.span(index + 2, index + 4).replace(size), false,
                        15});
  }

  void replace(unsigned last, Syntax type, const Twine &change,
               StringRef modern) {
    rewrites.push_back({type.range(),
                        (change + ": write '" + modern + "'").str(),
                        type.replace(modern), false, last});
  }

  /// A `<...>` around the current token.
  struct Group {
    Index end;
    /// Inside it, LLVM's types go without `!llvm.`.
    bool takesKeywords;
  };

  const SyntaxTree &tree;
  SmallVector<Group> groups;
  std::vector<Rewrite> rewrites;
};

} // namespace

bool isLlvmKeyword(StringRef word) {
  return llvm::is_contained({"ptr", "vec", "array", "struct", "func", "target",
                             "void", "token", "label", "metadata", "ppc_fp128",
                             "x86_amx"},
                            word);
}

bool isScalarKeyword(StringRef word) {
  return !builtinFor(word).empty() ||
         (isLlvmKeyword(word) &&
          !llvm::is_contained({"vec", "array", "struct", "func", "target"},
                              word));
}

Syntax pointeeAt(const SyntaxTree &tree, Index index) {
  const Token &first = tree[index + 2];
  if (!tree.opens(index + 1, '<') ||
      !(first.is(Token::Type) || first.is(Token::Value) ||
        isWordForType(first.text)))
    return {};
  SmallVector<Syntax, 4> parts = tree.elementsOf(index + 1);
  bool hasAddressSpace = parts.size() == 2 && parts[1].size() == 1 &&
                         tree[parts[1].begin].is(Token::Number);
  return parts.size() == 1 || hasAddressSpace ? parts[0] : Syntax();
}

std::optional<std::string> quotedTypeAt(const SyntaxTree &tree, Index index) {
  if (!tree[index].is("!llvm") || !tree[index + 2].is(Token::String) ||
      !tree.opens(index + 1, '<') || tree.skip(index + 1) != index + 4)
    return std::nullopt;
  return QuotedString(tree[index + 2]).value().str();
}

Index elementAt(const SyntaxTree &tree, Index index) {
  index += 2;
  while ((tree[index].is(Token::Number) || tree[index].is('?')) &&
         tree[index + 1].is("x"))
    index += 2;
  return index;
}

std::vector<Rewrite> rewriteTypes(const SyntaxTree &tree) {
  return TypeRewriter(tree).run();
}

std::optional<std::string> modernType(StringRef type) {
  StringRef head = Lexer(type).next().text;
  std::string qualified =
      ((isLlvmKeyword(head) || isScalarKeyword(head) ? "!llvm." : "") + type)
          .str();
  std::vector<Rewrite> rewrites = rewriteTypes(SyntaxTree(qualified));
  if (llvm::any_of(rewrites, std::mem_fn(&Rewrite::isObstacle)))
    return std::nullopt;
  std::string modern = applyEdits(qualified, editsOf(rewrites));
  for (const Token &token : tokenize(modern, Range::sized(0, modern.size())))
    if (token.is(Token::Value))
      return std::nullopt;
  return modern;
}

} // namespace llvmlsp::legacy
