#include "lib/Source/Syntax.h"

namespace llvmlsp {
namespace {

/// The number of tokens in the term that starts `tokens`.
size_t termSize(ArrayRef<Token> tokens) {
  SmallVector<char> closers;
  size_t size = 0;
  do {
    const Token &token = tokens[size++];
    // The `<` of a comparison is never closed.
    while (closers.size() > 1 && closers.back() == '>' &&
           (token.is(')') || token.is(']') || token.is('}')))
      closers.pop_back();
    if (char closer = token.closer())
      closers.push_back(closer);
    else if (!closers.empty() && token.is(closers.back()))
      closers.pop_back();
  } while (!closers.empty() && size < tokens.size());
  return size;
}

/// The number of tokens in an attribute such as `-1 : i32` or `#a.b<c>`.
size_t attributeSize(ArrayRef<Token> tokens) {
  size_t size = 0;
  auto nextIs = [&](char c) {
    return size < tokens.size() && tokens[size].is(c);
  };
  while (size < tokens.size()) {
    size += nextIs('-');
    if (size < tokens.size())
      size += termSize(tokens.drop_front(size));
    if (nextIs('<'))
      size += termSize(tokens.drop_front(size));
    if (!nextIs(':'))
      break;
    while (nextIs(':'))
      ++size;
  }
  return size;
}

} // namespace

SmallVector<Syntax, 4> Syntax::terms() const {
  SmallVector<Syntax, 4> found;
  for (ArrayRef<Token> rest = run; !rest.empty();) {
    size_t size = termSize(rest);
    found.emplace_back(rest.take_front(size));
    rest = rest.drop_front(size);
  }
  return found;
}

Syntax Syntax::group(char opener, size_t index) const {
  for (Syntax term : terms())
    if (term.run.front().is(opener) && index-- == 0)
      return term;
  return {};
}

SmallVector<Syntax, 4> Syntax::elements() const {
  if (run.size() < 3 || !run.front().closer())
    return {};
  ArrayRef<Token> inside = run.drop_front().drop_back();
  SmallVector<Syntax, 4> found;
  const Token *begin = inside.begin();
  for (Syntax term : Syntax(inside).terms())
    if (term.run.front().is(',')) {
      found.emplace_back(ArrayRef(begin, term.run.begin()));
      begin = term.run.end();
    }
  found.emplace_back(ArrayRef(begin, inside.end()));
  return found;
}

Syntax Syntax::element(size_t index) const {
  SmallVector<Syntax, 4> all = elements();
  return index < all.size() ? all[index] : Syntax();
}

Syntax Syntax::entry(StringRef key) const {
  for (size_t i = 0; i + 1 < run.size(); ++i) {
    if (run[i].text.trim('"') != key)
      continue;
    if (run[i + 1].is('='))
      return Syntax(run.slice(i, 2 + attributeSize(run.drop_front(i + 2))));
    if (i > 0 && (run[i - 1].is('{') || run[i - 1].is(',')) &&
        (run[i + 1].is('}') || run[i + 1].is(',')))
      return Syntax(run.slice(i, 1));
  }
  return {};
}

std::vector<TextEdit> Syntax::removal() const {
  const Token *before = run.begin() - 1;
  const Token *after = run.end();
  // A comment may stand between lines, so only blanks within one are taken.
  if (after->is(',') && !after->startsLine)
    return {TextEdit::remove(
        {range().begin, after[1].startsLine ? after->end() : after[1].offset})};
  if (before->is(',') && !run.front().startsLine)
    return {TextEdit::remove({before->offset, range().end})};
  std::vector<TextEdit> edits = {TextEdit::remove(range())};
  if (const Token *comma = after->is(',') ? after : before; comma->is(','))
    edits.push_back(TextEdit::remove(comma->range()));
  return edits;
}

} // namespace llvmlsp
