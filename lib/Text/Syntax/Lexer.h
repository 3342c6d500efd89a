#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

constexpr llvm::StringLiteral kByteOrderMark = "\xEF\xBB\xBF";

/// Whether the line is one that a pass manager prints before each dump.
inline bool isDumpHeader(StringRef line) {
  return line.starts_with("// -----// ") && line.contains("IR Dump");
}

struct Token {
  enum Kind : uint8_t {
    End,
    Comment,
    Word,        // llvm.func, i32
    Number,      // 1, 0x1F, 1.5e3, and dimension lists such as 4xf32
    String,      // runs to the end of its line if it is not closed
    Value,       // %x
    Block,       // ^bb0
    Symbol,      // @f, @"f"
    Attribute,   // #map, #llvm.linkage
    Type,        // !alias, !llvm.ptr
    Punctuation, // one character, or -> {-# #-}
  };

  Kind kind = End;
  /// Only blanks precede the token on its line.
  bool startsLine = false;
  Offset offset = 0;
  /// The column is in bytes from the start of the line.
  Offset column = 0;
  StringRef text;

  Range range() const { return Range::sized(offset, text.size()); }
  Offset end() const { return range().end; }
  bool is(Kind other) const { return kind == other; }
  bool is(StringRef spelling) const { return text == spelling; }
  bool is(char punctuation) const {
    return kind == Punctuation && text.size() == 1 && text[0] == punctuation;
  }

  /// Returns the bracket that closes this token, or 0 if it opens nothing. `#`
  /// stands for `#-}`.
  char closer() const {
    if (kind != Punctuation)
      return 0;
    switch (text.front()) {
    case '(':
      return ')';
    case '[':
      return ']';
    case '<':
      return '>';
    case '{':
      return text.size() == 1 ? '}' : '#';
    default:
      return 0;
    }
  }
  bool isCloser() const {
    return is(')') || is(']') || is('}') || is('>') ||
           (kind == Punctuation && text == "#-}");
  }
  /// Whether the token is an alias such as `#map` or `!alias`, and not a name
  /// that belongs to a dialect.
  bool isAliasName() const {
    return (kind == Attribute || kind == Type) && !text.contains('.');
  }
  bool isName() const { return kind == Word || kind == String; }
  bool isSplitMarker() const {
    return kind == Comment && startsLine &&
           (text.rtrim() == "// -----" || (column == 0 && isDumpHeader(text)));
  }
};

/// Splits any bytes at all into MLIR's tokens. Copy it to look ahead.
class Lexer {
public:
  /// Starts at `from`, which counts as the start of a line.
  explicit Lexer(StringRef text, Offset from = 0);

  Token next();
  /// Returns the next token that is not a comment.
  Token nextCode();
  Token peekCode() const { return Lexer(*this).nextCode(); }
  /// Skips bytes that hold no line break.
  void skip(size_t bytes) { position += bytes; }

private:
  Token::Kind scanToken();
  void scanString();
  void scanNumber();
  template <typename Predicate>
  void skipWhile(Predicate accepts);

  StringRef text;
  size_t position;
  size_t lineStart;
  bool atLineStart = true;
};

/// Returns the tokens of `range` without the comments, with offsets into
/// `text`.
std::vector<Token> tokenize(StringRef text, Range range);

/// Returns the text of `tokens` on one line, with single spaces between those
/// that stand apart.
std::string oneLine(ArrayRef<Token> tokens);
inline std::string oneLine(StringRef text) {
  return oneLine(tokenize(text, Range::sized(0, text.size())));
}

/// Returns the token at `offset` or, failing that, the name that ends there.
std::optional<Token> tokenAt(StringRef text, Offset offset);

/// Returns the offset at which the line holding `offset` starts.
Offset lineStartAt(StringRef text, Offset offset);

/// Adds the offset just after each LF, CRLF or CR.
void appendLineStarts(StringRef text, llvm::SmallVectorImpl<Offset> &starts);

} // namespace llvmlsp
