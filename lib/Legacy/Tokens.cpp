#include "lib/Legacy/Tokens.h"

#include "lib/Source/Limits.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp::legacy {
namespace {

bool takesSizes(StringRef head) {
  head.consume_front("!llvm.");
  return head == "array" || head == "vec";
}

/// Adds the sizes and `x`s that start at `token`, and gives the token after
/// them.
Token readSizes(Token token, Lexer &lexer, std::vector<Token> &tokens) {
  for (bool wantsSize = true;; wantsSize = !wantsSize) {
    size_t length =
        wantsSize ? token.is('?') + token.text.take_while(llvm::isDigit).size()
                  : token.text.starts_with("x");
    if (length == 0)
      return token;
    Token &part = tokens.emplace_back(token);
    part.text = token.text.take_front(length);
    if (!token.is('?'))
      part.kind = wantsSize ? Token::Number : Token::Word;
    token = length == token.text.size()
                ? lexer.nextCode()
                : Token{.kind = Token::Word,
                        .offset = part.end(),
                        .text = token.text.drop_front(length)};
  }
}

} // namespace

Tokens::Tokens(StringRef text) : text(text) {
  Lexer lexer(text);
  Token token = lexer.nextCode();
  while (!token.is(Token::End)) {
    bool opensSizes =
        token.is('<') && !tokens.empty() && takesSizes(tokens.back().text);
    tokens.push_back(token);
    token = opensSizes ? readSizes(lexer.nextCode(), lexer, tokens)
                       : lexer.nextCode();
  }
  tokens.push_back(token);
  pairBrackets();
}

void Tokens::pairBrackets() {
  SmallVector<size_t> open;
  for (size_t index = 0; index < size(); ++index) {
    const Token &token = tokens[index];
    ends.push_back(index + 1);
    if (token.closer()) {
      open.push_back(index);
      continue;
    }
    // The `<` of a comparison is never closed, and a `}` ends a broken op.
    while (!open.empty() && (token.is('}') ? !tokens[open.back()].is('{')
                                           : (token.is(')') || token.is(']')) &&
                                                 tokens[open.back()].is('<')))
      open.pop_back();
    if (open.empty() || !token.is(tokens[open.back()].closer()))
      continue;
    if (open.size() <= limits::kNesting)
      ends[open.back()] = index + 1;
    open.pop_back();
  }
}

SmallVector<Span, 4> Tokens::elements(size_t index) const {
  SmallVector<Span, 4> found;
  size_t closer = after(index) - 1;
  for (size_t begin = index + 1, end = begin; begin < closer; begin = ++end) {
    while (end < closer && !tokens[end].is(','))
      end = after(end);
    if (begin < end)
      found.push_back({begin, end});
  }
  return found;
}

Span Tokens::typeAt(size_t index) const {
  size_t last = index;
  if (opens(index, '(') && (*this)[after(index)].is("->")) {
    last = after(index) + 1;
    if (opens(last, '('))
      return {index, after(last)};
  }
  if (!(*this)[last].is(Token::Type) && !(*this)[last].is(Token::Word))
    return {};
  if (!(*this)[last + 1].is('<'))
    return {index, last + 1};
  return opens(last + 1, '<') ? Span{index, after(last + 1)} : Span();
}

std::string Tokens::textOf(Span span) const {
  std::string line;
  for (size_t index = span.begin; index < span.end; ++index) {
    if (index > span.begin && !gapBefore(index).empty())
      line += ' ';
    line += (*this)[index].text;
  }
  return line;
}

std::vector<TextEdit> Tokens::replace(Span span,
                                      const Twine &replacement) const {
  return sparingComments(text, {rangeOf(span), replacement.str()});
}

std::vector<TextEdit> Tokens::remove(Span span) const {
  std::vector<TextEdit> edits = replace(span, "");
  if (span.begin > 0 && !(*this)[span.begin].startsLine)
    edits.front().range.begin = (*this)[span.begin - 1].end();
  return edits;
}

} // namespace llvmlsp::legacy
