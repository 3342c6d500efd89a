#pragma once

#include "Syntax/Lexer.h"

namespace llvmlsp {

/// Tells whether what a quick search of a text has found is a token, and not a
/// part of a string or a comment. It lexes only the lines that it is asked
/// about, each at most once, so the offsets must not decrease.
class TokenFinder {
public:
  explicit TokenFinder(StringRef text) : text(text), lexer(text) {}

  std::optional<Token> tokenStartingAt(Offset offset) {
    if (offset >= token.end())
      if (Offset line =
              lineStartAt(text.substr(token.end()), offset - token.end()))
        lexer = Lexer(text, token.end() + line);
    while (token.end() <= offset && token.end() < text.size())
      token = lexer.next();
    return token.offset == offset ? std::optional(token) : std::nullopt;
  }

private:
  StringRef text;
  Lexer lexer;
  Token token;
};

} // namespace llvmlsp
