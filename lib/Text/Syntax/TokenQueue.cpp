#include "Syntax/TokenQueue.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

static bool takesSizes(StringRef type) {
  type.consume_front("!llvm.");
  return type == "array" || type == "vec";
}

/// Returns whether `token` is code. If it ends the text, it becomes `End`.
inline bool TokenQueue::accept(Token &token) {
  if (gap.contains(token.offset)) {
    lexer = Lexer(text, gap.end);
    return false;
  }
  if (token.is(Token::End) || (stopsAtSplit && token.isSplitMarker())) {
    token.kind = Token::End;
    end = token;
  }
  if (!token.is(Token::Comment))
    return true;
  firstComment = std::min(firstComment, token.offset);
  if (token.text.contains("expected-") || token.text.contains("mlir-llvm-lsp"))
    firstDirective = std::min(firstDirective, token.offset);
  return false;
}

/// Has the lexer write straight into `token`, since a copy of a token that was
/// just written stalls the processor.
inline void TokenQueue::lexInto(Token &token) {
  if (end) {
    token = *end;
    return;
  }
  do
    new (&token) Token(lexer.next());
  while (!accept(token));
}

Token TokenQueue::lex() {
  Token token;
  lexInto(token);
  return token;
}

void TokenQueue::fill() {
  constexpr size_t kMostTaken = 12;
  size_t bytesRead = waiting.empty() ? 0 : waiting.back().offset;
  if (next >= kMostTaken && 2 * next >= waiting.size())
    waiting.erase(waiting.begin(), waiting.begin() + std::exchange(next, 0));
  // Runs are quicker, but most items are too short for one.
  constexpr size_t kLongestRun = 64, kBytesForEach = 64;
  for (size_t left = std::min(bytesRead / kBytesForEach + 1, kLongestRun);
       left > 0; --left) {
    Token &token = waiting.emplace_back();
    lexInto(token);
    if (token.is(Token::End))
      return;
    if (fields == Fields::Skipped && token.is('(') &&
        text.take_front(token.end()).ends_with(kStructOpening))
      lexer.skip(longFields.at(text.substr(token.end())).size());
    if (token.is('<') && takesSizes(lastText))
      waiting.push_back(takeSizes(lex()));
    lastText = waiting.back().text;
  }
}

/// Adds the sizes and `x`s that start at `token`, and returns the token after
/// them.
Token TokenQueue::takeSizes(Token token) {
  for (bool wantsSize = true; !token.is(Token::End); wantsSize = !wantsSize) {
    size_t length =
        wantsSize ? token.is('?') + token.text.take_while(llvm::isDigit).size()
                  : token.text.starts_with("x");
    if (length == 0)
      break;
    Token part = token;
    part.text = token.text.take_front(length);
    if (!token.is('?'))
      part.kind = wantsSize ? Token::Number : Token::Word;
    waiting.push_back(part);
    token = length == token.text.size()
                ? lex()
                : Token{.kind = Token::Word,
                        .offset = part.end(),
                        .text = token.text.drop_front(length)};
  }
  return token;
}

} // namespace llvmlsp
