#include "lib/Legacy/Op.h"

namespace llvmlsp::legacy {

static bool isOpName(const Tokens &tokens, size_t index) {
  const Token &token = tokens[index];
  if (token.is(Token::String))
    return tokens[index + 1].is('(') && token.text.contains('.');
  return token.is(Token::Word) && token.text.contains('.') &&
         !tokens[index + 1].is('=') && !tokens[index - 1].is(',');
}

std::optional<Op> Op::at(const Tokens &tokens, size_t index) {
  if (!isOpName(tokens, index))
    return std::nullopt;
  Op op = {tokens, tokens[index].text.trim('"'), index,
           tokens[index].is(Token::String)};
  auto endsOp = [&](size_t at) {
    const Token &token = tokens[at];
    return token.is(Token::End) || token.is(':') || token.is('=') ||
           token.is('}') || isOpName(tokens, at);
  };
  for (op.colon = index + 1; !endsOp(op.colon);)
    op.colon = tokens.after(op.colon);
  if (!tokens[op.colon].is(':'))
    return op;
  for (Span type = tokens.typeAt(op.colon + 1); type;
       type = tokens.typeAt(type.end + 1)) {
    op.types.push_back(type);
    if (!tokens[type.end].is(','))
      break;
  }
  return op;
}

size_t Op::group(char bracket) const {
  for (size_t index = head; index < colon; index = tokens.after(index))
    if (tokens.opens(index, bracket))
      return index;
  return 0;
}

size_t Op::firstValue() const {
  for (size_t index = head; index < colon; index = tokens.after(index))
    if (tokens[index].is(Token::Value))
      return index;
  return 0;
}

SmallVector<Span, 4> Op::operandTypes() const {
  if (types.empty() || !tokens.opens(types[0].begin, '('))
    return {};
  return tokens.elements(types[0].begin);
}

Span Op::lastType() const {
  if (types.empty())
    return {};
  Span last = types.back();
  size_t link =
      tokens.opens(last.begin, '(') ? tokens.after(last.begin) : last.end;
  if (!tokens[link].is("->") && !tokens[link].is("to"))
    return last;
  return tokens.typeAt(link + 1 + tokens[link + 1].is('('));
}

SmallVector<size_t, 2> Op::dictionaries() const {
  SmallVector<size_t, 2> found;
  for (size_t index = head; index < colon; index = tokens.after(index))
    if (size_t brace = index + tokens.opens(index, '<');
        tokens.opens(brace, '{'))
      found.push_back(brace);
  return found;
}

Span Op::entry(StringRef key) const {
  for (size_t brace : dictionaries())
    for (Span entry : tokens.elements(brace))
      if (tokens[entry.begin].text.trim('"') == key)
        return entry;
  return {};
}

TextEdit Op::addEntries(const Twine &entries) const {
  SmallVector<size_t, 2> braces = dictionaries();
  if (braces.empty())
    return tokens.insertAfter(colon - 1, " {" + entries + "}");
  size_t last = tokens.after(braces[0]) - 2;
  return tokens.insertAfter(last, (last == braces[0] ? "" : ", ") + entries);
}

std::vector<TextEdit> Op::removeEntry(Span entry) const {
  if (tokens[entry.begin - 1].is(','))
    return tokens.remove({entry.begin - 1, entry.end});
  if (tokens[entry.end].is(','))
    return tokens.replace({entry.begin, entry.end + 1}, "");
  size_t brackets = tokens[entry.begin - 2].is('<') ? 2 : 1;
  return tokens.remove({entry.begin - brackets, entry.end + brackets});
}

} // namespace llvmlsp::legacy
