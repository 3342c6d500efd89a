#pragma once

#include "Syntax/Lexer.h"
#include "Syntax/StructFields.h"

#include <limits>

namespace llvmlsp {

/// The code of a text, token by token, with any amount of lookahead.
///
/// Old versions of MLIR wrote `array<4xi8>`. Those sizes and `x`s come as
/// tokens of their own, as they do in today's `array<4 x i8>`.
class TokenQueue {
public:
  /// Reads all of `text`.
  explicit TokenQueue(StringRef text, Fields fields = Fields::Read)
      : text(text), lexer(text), fields(fields) {}
  /// Reads the tokens of `range` that are not in `gap`.
  TokenQueue(StringRef text, Range range, Range gap)
      : text(text.take_front(range.end)), lexer(this->text, range.begin),
        gap(gap) {}
  /// Reads `text` up to its first `// -----`, which becomes the text of the
  /// `End` token.
  static TokenQueue upToSplit(StringRef text) {
    TokenQueue queue(text, Fields::Skipped);
    queue.stopsAtSplit = true;
    return queue;
  }

  /// Past the last token, there are `End` tokens.
  Token peek(size_t ahead = 0) {
    while (next + ahead >= waiting.size())
      fill();
    return waiting[next + ahead];
  }
  Token take() {
    Token token = peek();
    ++next;
    return token;
  }

  /// Whether a comment that was skipped so far starts before `offset`.
  bool hasCommentBefore(Offset offset) const { return firstComment < offset; }
  /// Like `hasCommentBefore`, but only for a comment that may expect or silence
  /// a finding.
  bool hasDirectiveBefore(Offset offset) const {
    return firstDirective < offset;
  }

private:
  void fill();
  bool accept(Token &token);
  void lexInto(Token &token);
  Token lex();
  Token takeSizes(Token token);

  StringRef text;
  Lexer lexer;
  Range gap = {};
  Fields fields = Fields::Read;
  LongFields longFields;
  bool stopsAtSplit = false;
  std::optional<Token> end;
  Offset firstComment = std::numeric_limits<Offset>::max();
  Offset firstDirective = firstComment;
  SmallVector<Token, 96> waiting;
  size_t next = 0;
  StringRef lastText;
};

} // namespace llvmlsp
