#include "Syntax/SyntaxTree.h"

namespace llvmlsp {

SyntaxTree::SyntaxTree(std::string text, Offset base, Fields fields)
    : ownText(std::move(text)), source(ownText), base(base) {
  regions.push_back({Range::sized(base, source.size())});
  // Growing step by step would take longer than reading.
  constexpr size_t kBytesPerToken = 4, kMostReserved = 1 << 18;
  tokens.reserve(std::min(source.size() / kBytesPerToken, kMostReserved));
  places.reserve(tokens.capacity());
  build(OpReader(TokenQueue(source, fields)));
}

SyntaxTree::SyntaxTree(StringRef text, Range range, Range nested)
    : source(text) {
  regions.push_back({range});
  build(OpReader(TokenQueue(text, range, nested), OpReader::Ops::One));
}

void SyntaxTree::build(OpReader reader) {
  using Step = OpReader::Step;
  Index op = kNone, region = 0;
  SmallVector<Index, 16> openers;
  auto closeBracket = [&](Index last, Offset endOfRegion) {
    Place &opener = places[openers.back()];
    opener.last = last;
    if (opener.opens != kNone)
      regions[opener.opens].range.end = endOfRegion;
    op = opener.op;
    region = opener.region;
    if (op != kNone)
      ops[op].last = last;
    return openers.pop_back_val();
  };
  auto abandonBrackets = [&](size_t count) {
    for (; count > 0; --count)
      closeBracket(size() - 1, regions.front().range.end);
  };

  while (!reader.tokens.peek().is(Token::End)) {
    Step step = reader.read();
    step.token.offset += base;
    abandonBrackets(step.abandoned);
    Index index = size();
    tokens.push_back(step.token);
    if (step.kind == Step::ClosesBracket) {
      Index opener = closeBracket(index, step.token.end());
      places.push_back(
          {.op = op, .region = region, .bracket = opener, .isCloser = true});
      continue;
    }

    if (step.kind == Step::StartsLabel) {
      op = kNone;
      regions[region].labels.push_back(index);
    } else if (step.kind == Step::StartsOp) {
      op = ops.size();
      ops.push_back({index, index, region});
    }
    bool isInGroup = !openers.empty() && places[openers.back()].opens == kNone;
    places.push_back(
        {step.role, op, region, isInGroup ? openers.back() : kNone});
    if (op != kNone)
      ops[op].last = index;
    if (step.role == TokenRole::OpName)
      ops[op].name = index;
    if (step.role == TokenRole::SymbolName)
      ops[op].symbol = index;

    if (step.opens != Step::Nothing)
      openers.push_back(index);
    if (step.opens == Step::Region) {
      unsigned depth = regions[region].depth + 1;
      places.back().opens = region = regions.size();
      ops[op].regions.push_back(region);
      regions.push_back({step.token.range(), std::exchange(op, kNone), depth});
    }
  }
  abandonBrackets(openers.size());
}

SyntaxTree::Index SyntaxTree::before(Offset offset) const {
  auto after = std::ranges::lower_bound(tokens, offset, {}, &Token::offset);
  return after == tokens.begin() ? kNone : after - tokens.begin() - 1;
}

SyntaxTree::Index SyntaxTree::at(Offset offset) const {
  Index index = before(offset + 1);
  if (index == kNone || !tokens[index].range().touches(offset))
    return kNone;
  const Token &previous = (*this)[index - 1];
  bool endsName =
      index > 0 && previous.end() == offset && !previous.is(Token::Punctuation);
  return endsName && tokens[index].is(Token::Punctuation) ? index - 1 : index;
}

SyntaxTree::Index SyntaxTree::opToBlame(Offset offset) const {
  Index token = before(offset + 1);
  if (token == kNone)
    return kNone;
  Index op = places[token].op;
  if (op != kNone && (token >= ops[op].name || ops[op].name == kNone))
    return op;
  // An op that stops short takes the start of the next for its own.
  Index first = op == kNone ? token : ops[op].first;
  return first > 0 ? places[first - 1].op : kNone;
}

SyntaxTree::Place SyntaxTree::placeAfter(Index token) const {
  if (token == kNone)
    return {};
  const Place &place = places[token];
  if (place.opens != kNone)
    return {TokenRole::Plain, kNone, place.opens};
  Index bracket = place.bracket;
  if (place.last != kNone)
    bracket = token;
  else if (place.isCloser)
    bracket = places[bracket].bracket;
  return {TokenRole::Plain, place.op, place.region, bracket};
}

bool SyntaxTree::isClosed(Index opener) const {
  const Place &last = places[places[opener].last];
  return last.isCloser && last.bracket == opener;
}

bool SyntaxTree::opens(Index token, char bracket) const {
  return (*this)[token].is(bracket) && isClosed(token);
}

StringRef SyntaxTree::keyBefore(Index token) const {
  return token != kNone && (*this)[token - 1].is('=')
             ? (*this)[token - 2].text.trim('"')
             : "";
}

unsigned SyntaxTree::elementIndexAt(Index opener, Offset offset) const {
  unsigned commas = 0;
  for (Index i = opener + 1;
       i <= places[opener].last && tokens[i].offset < offset; i = skip(i))
    commas += tokens[i].is(',');
  return commas;
}

bool SyntaxTree::isResultNumber(Index token) const {
  const Token &value = (*this)[token - 1];
  return (*this)[token].is(Token::Attribute) && value.is(Token::Value) &&
         value.end() == tokens[token].offset;
}

bool SyntaxTree::isAlias(Index token) const {
  const Token &next = (*this)[token + 1];
  return (*this)[token].isAliasName() && !isResultNumber(token) &&
         (!next.is('<') || next.offset != tokens[token].end());
}

Syntax SyntaxTree::typeAt(Index token) const {
  Index name = token;
  if (opens(token, '(') && (*this)[skip(token)].is("->")) {
    name = skip(token) + 1;
    if (opens(name, '('))
      return span(token, skip(name));
  }
  if (!(*this)[name].is(Token::Type) && !(*this)[name].is(Token::Word))
    return {};
  if (!(*this)[name + 1].is('<'))
    return span(token, name + 1);
  return opens(name + 1, '<') ? span(token, skip(name + 1)) : Syntax();
}

SmallVector<Syntax, 4> SyntaxTree::elementsOf(Index opener) const {
  if (!(*this)[opener].closer())
    return {};
  Index closer = skip(opener) - isClosed(opener);
  SmallVector<Syntax, 4> elements;
  Index first = opener + 1;
  for (Index i = first; i < closer; i = skip(i))
    if (tokens[i].is(','))
      elements.push_back(span(std::exchange(first, i + 1), i));
  if (first < closer)
    elements.push_back(span(first, closer));
  return elements;
}

std::vector<TextEdit> SyntaxTree::edit(Range range,
                                       const Twine &replacement) const {
  std::vector<TextEdit> edits =
      sparingComments(source, {range.shifted(-base), replacement.str()});
  for (TextEdit &each : edits)
    each.range = each.range.shifted(base);
  return edits;
}

} // namespace llvmlsp
