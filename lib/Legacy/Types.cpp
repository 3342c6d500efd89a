#include "lib/Legacy/Types.h"

#include "lib/Legacy/QuotedType.h"
#include "lib/Source/QuotedString.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::legacy {
namespace {

bool isSizedKeyword(StringRef word, StringRef prefix) {
  return word.consume_front(prefix) && !word.empty() &&
         llvm::all_of(word, llvm::isDigit);
}

/// The builtin type that took the place of one of the LLVM dialect's, or "".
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
  explicit TypeRewriter(const Tokens &tokens) : tokens(tokens) {}

  std::vector<Rewrite> run() && {
    for (size_t index = 0; index < tokens.size();) {
      while (!groups.empty() && groups.back().end <= index)
        groups.pop_back();
      index = visit(index);
    }
    return std::move(rewrites);
  }

private:
  /// Gives the next index to look at.
  size_t visit(size_t index) {
    const Token &token = tokens[index];
    if (std::optional<std::string> quoted = quotedTypeAt(tokens, index))
      return rewriteQuoted(tokens.typeAt(index), *quoted);

    StringRef keyword = token.text;
    bool isQualified = keyword.consume_front("!llvm.");
    bool isNested = !groups.empty() && groups.back().takesKeywords;
    bool isLlvm = isQualified || token.is("!llvm") ||
                  (isNested && isLlvmKeyword(keyword));
    if (tokens.opens(index + 1, '<'))
      groups.push_back({tokens.after(index + 1), isLlvm});

    if (StringRef builtin = builtinFor(keyword);
        (isQualified || isNested) && !builtin.empty() && !token.is(builtin))
      replace(Span::single(index),
              "'" + token.text + "' gave way to a builtin type", builtin);
    if (!isLlvm || !tokens.opens(index + 1, '<'))
      return index + 1;
    if (keyword == "ptr" && pointeeAt(tokens, index))
      return rewritePointer(tokens.typeAt(index));
    if (keyword == "vec")
      rewriteVector(index);
    else if (keyword == "array")
      rewriteArray(index);
    return index + 1;
  }

  size_t rewriteQuoted(Span type, StringRef quoted) {
    std::optional<std::string> unquoted = unquoteType(quoted);
    if (std::optional<std::string> modern =
            unquoted ? modernType(*unquoted) : std::nullopt)
      replace(type, "LLVM types are no longer written in quotes", *modern);
    else
      rewrites.push_back(
          {tokens.rangeOf(type),
           std::string("LLVM types are no longer written in quotes, and ") +
               (unquoted ? "this one does not give the fields of its named "
                           "struct; write '!llvm.struct<\"name\", (fields)>'"
                         : "this one is not a type of LLVM IR")});
    return type.end;
  }

  size_t rewritePointer(Span type) {
    SmallVector<Span, 4> parts = tokens.elements(type.begin + 1);
    std::string opaque = tokens[type.begin].text.str();
    if (parts.size() == 2 && !tokens[parts[1].begin].is("0"))
      opaque += "<" + tokens.textOf(parts[1]) + ">";
    replace(type, "pointers no longer have an element type", opaque);
    return type.end;
  }

  void rewriteVector(size_t index) {
    size_t element = elementAt(tokens, index);
    bool isScalable = tokens[index + 2].is('?');
    if (element != index + (isScalable ? 6 : 4) ||
        !tokens[element - 2].is(Token::Number))
      return;
    std::string lanes = tokens[element - 2].text.str();
    std::string head =
        "vector<" + (isScalable ? "[" + lanes + "]" : lanes) + "x";
    if (isLlvmKeyword(tokens[element].text) && !tokens[element].is("vec"))
      head += "!llvm.";
    std::vector<TextEdit> edits = tokens.replace({index, element}, head);
    if (!tokens[element].startsLine)
      edits.back().range.end = tokens[element].offset;
    rewrites.push_back(
        {tokens.rangeOf(tokens.typeAt(index)),
         "'!llvm.vec' gave way to the builtin vector type: write '" + head +
             tokens[element].text.str() + ">'",
         std::move(edits)});
  }

  void rewriteArray(size_t index) {
    const Token &element = tokens[index + 4];
    if (elementAt(tokens, index) != index + 4 || !element.is(Token::Word) ||
        tokens[index + 3].end() != element.offset)
      return;
    std::string size = tokens[index + 2].text.str() + " x ";
    rewrites.push_back({tokens.rangeOf({index + 2, index + 5}),
                        "the 'x' of an LLVM array must stand apart: write '" +
                            size + element.text.str() + "'",
                        tokens.replace({index + 2, index + 4}, size)});
  }

  void replace(Span type, const Twine &change, StringRef modern) {
    rewrites.push_back({tokens.rangeOf(type),
                        (change + ": write '" + modern + "'").str(),
                        tokens.replace(type, modern)});
  }

  /// A `<...>` around the token in hand.
  struct Group {
    size_t end;
    /// Inside it, LLVM's types go without `!llvm.`.
    bool takesKeywords;
  };

  const Tokens &tokens;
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

Span pointeeAt(const Tokens &tokens, size_t index) {
  const Token &first = tokens[index + 2];
  if (!tokens.opens(index + 1, '<') ||
      !(first.is(Token::Type) || first.is(Token::Value) ||
        isWordForType(first.text)))
    return {};
  SmallVector<Span, 4> parts = tokens.elements(index + 1);
  bool hasAddressSpace = parts.size() == 2 && parts[1].size() == 1 &&
                         tokens[parts[1].begin].is(Token::Number);
  return parts.size() == 1 || hasAddressSpace ? parts[0] : Span();
}

std::optional<std::string> quotedTypeAt(const Tokens &tokens, size_t index) {
  if (!tokens[index].is("!llvm") || !tokens[index + 2].is(Token::String) ||
      !tokens.opens(index + 1, '<') || tokens.after(index + 1) != index + 4)
    return std::nullopt;
  return QuotedString(tokens[index + 2]).value().str();
}

size_t elementAt(const Tokens &tokens, size_t index) {
  index += 2;
  while ((tokens[index].is(Token::Number) || tokens[index].is('?')) &&
         tokens[index + 1].is("x"))
    index += 2;
  return index;
}

std::vector<Rewrite> rewriteTypes(const Tokens &tokens) {
  return TypeRewriter(tokens).run();
}

std::optional<std::string> modernType(StringRef type) {
  StringRef head = Lexer(type).next().text;
  std::string qualified =
      ((isLlvmKeyword(head) || isScalarKeyword(head) ? "!llvm." : "") + type)
          .str();
  std::vector<Rewrite> rewrites = rewriteTypes(Tokens(qualified));
  if (llvm::any_of(rewrites, std::mem_fn(&Rewrite::isObstacle)))
    return std::nullopt;
  std::string modern = applyEdits(qualified, editsOf(rewrites));
  for (const Token &token : tokenize(modern, Range::sized(0, modern.size())))
    if (token.is(Token::Value))
      return std::nullopt;
  return modern;
}

} // namespace llvmlsp::legacy
