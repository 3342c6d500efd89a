#include "Versions/QuotedType.h"

#include "Base/Limits.h"
#include "Versions/Types.h"

namespace llvmlsp::legacy {
namespace {

/// Reads LLVM IR's syntax for types. Once it has failed, it sees only the end.
class IrTypeReader {
public:
  explicit IrTypeReader(StringRef text) : lexer(text), token(lexer.next()) {}

  std::optional<std::string> readAll() {
    std::string type = readType(0);
    return token.is(Token::End) && !hasFailed ? std::optional(type)
                                              : std::nullopt;
  }

private:
  std::string readType(unsigned depth) {
    std::string type = readBase(depth);
    for (; depth < limits::kNesting; ++depth) {
      if (consume("*")) {
        type = ("ptr<" + Twine(type) + ">").str();
      } else if (consume("addrspace")) {
        expect("(");
        std::string space = readNumber();
        expect(")");
        if (type == "ptr")
          type = "ptr<" + space + ">";
        else if (expect("*"))
          type = ("ptr<" + Twine(type) + ", " + space + ">").str();
      } else if (consume("(")) {
        type = ("func<" + Twine(type) + " " + readList(")", depth) + ">").str();
      } else {
        return type;
      }
    }
    return fail();
  }

  std::string readBase(unsigned depth) {
    if (depth >= limits::kNesting)
      return fail();
    if (consume("["))
      return "array<" + readSized("]", depth);
    if (consume("{"))
      return "struct<" + readList("}", depth) + ">";
    if (consume("<")) {
      if (consume("vscale") && expect("x"))
        return "vec<? x " + readSized(">", depth);
      if (!consume("{"))
        return "vec<" + readSized(">", depth);
      std::string fields = readList("}", depth);
      expect(">");
      return "struct<packed " + fields + ">";
    }
    if (consume("%"))
      return token.is(Token::String) ? "%" + take() : fail();
    return token.is(Token::Value) || isScalarKeyword(token.text) ? take()
                                                                 : fail();
  }

  std::string readSized(StringRef closer, unsigned depth) {
    std::string size = readNumber();
    expect("x");
    std::string element = readType(depth + 1);
    expect(closer);
    return size + " x " + element + ">";
  }

  std::string readList(StringRef closer, unsigned depth) {
    std::string list;
    while (!hasFailed && !consume(closer)) {
      if (!list.empty() && expect(","))
        list += ", ";
      list += consume(".") && expect(".") && expect(".") ? "..."
                                                         : readType(depth + 1);
    }
    return "(" + list + ")";
  }

  std::string readNumber() { return token.is(Token::Number) ? take() : fail(); }
  std::string take() { return std::exchange(token, lexer.next()).text.str(); }

  bool consume(StringRef spelling) {
    return token.is(spelling) && !take().empty();
  }
  bool expect(StringRef spelling) {
    if (!consume(spelling))
      fail();
    return !hasFailed;
  }
  std::string fail() {
    hasFailed = true;
    lexer = Lexer("");
    token = {};
    return "";
  }

  Lexer lexer;
  Token token;
  bool hasFailed = false;
};

} // namespace

std::optional<std::string> unquoteType(StringRef quoted) {
  // For a while, the newer syntax could be quoted too.
  SyntaxTree tree(quoted.str());
  if (tree.opens(1, '<') && tree.skip(1) == tree.size() &&
      isLlvmKeyword(tree[0].text) && !quoted.contains('!'))
    return tree.span(0, tree.size()).text();
  return IrTypeReader(quoted).readAll();
}

} // namespace llvmlsp::legacy
