#include "lib/Query/Sketch/Sketch.h"

#include "lib/Query/Sketch/Sketcher.h"
#include "lib/Source/Links.h"

namespace llvmlsp {

Sketch::Sketch(std::string text, Offset base)
    : source(std::move(text)), base(base) {
  tokens = tokenize(source, Range::sized(0, source.size()));
  for (Token &token : tokens)
    token.offset += base;
  regions.push_back({Range::sized(base, source.size())});
  findStructure(*this);
}

Sketch Sketch::around(const Document &document, Node &node) {
  if (node.item.kind != Item::Op)
    return Sketch(node);
  SmallVector<Node *, 2> unit = unitOf(node);
  Range range = {unit.front()->offset(), unit.back()->range().end};
  return {document.text(range), range.begin};
}

const Token &Sketch::operator[](Index index) const {
  static const Token end;
  return index < size() ? tokens[index] : end;
}

StringRef Sketch::text(Range range) const {
  return StringRef(source).substr(range.begin - base, range.size());
}

Syntax Sketch::syntax(Index first, Index last) const {
  return Syntax(ArrayRef(tokens).slice(first, last + 1 - first));
}

Sketch::Index Sketch::before(Offset offset) const {
  auto after = std::ranges::lower_bound(tokens, offset, {}, &Token::offset);
  return after == tokens.begin() ? kNone : after - tokens.begin() - 1;
}

Sketch::Index Sketch::at(Offset offset) const {
  Index index = before(offset + 1);
  if (index == kNone || !tokens[index].range().touches(offset))
    return kNone;
  const Token &previous = (*this)[index - 1];
  bool endsName =
      index > 0 && previous.end() == offset && !previous.is(Token::Punctuation);
  return endsName && tokens[index].is(Token::Punctuation) ? index - 1 : index;
}

Sketch::Place Sketch::placeAfter(Index token) const {
  if (token == kNone)
    return {};
  const Place &place = places[token];
  if (place.opens != kNone)
    return {Plain, kNone, place.opens};
  Index bracket = place.bracket;
  if (place.last != kNone)
    bracket = token;
  else if (place.isCloser)
    bracket = places[bracket].bracket;
  return {Plain, place.op, place.region, bracket};
}

StringRef Sketch::nameOf(Index op) const {
  return op == kNone ? "" : (*this)[ops[op].name].text.trim('"');
}

bool Sketch::isFunctionOp(StringRef name) {
  return name.ends_with(".func") || name == "func" ||
         name == "transform.named_sequence";
}

Sketch::Index Sketch::valueOf(Index op, StringRef key) const {
  for (Index i = ops[op].first; i <= ops[op].last;
       i = places[i].opens == kNone ? i + 1 : skip(i))
    if (places[i].role == Key && keyBefore(i + 2) == key &&
        i + 2 <= ops[op].last)
      return i + 2;
  return kNone;
}

StringRef Sketch::keyBefore(Index token) const {
  return token != kNone && (*this)[token - 1].is('=')
             ? (*this)[token - 2].text.trim('"')
             : "";
}

SmallVector<Syntax, 4> Sketch::elementsOf(Index opener) const {
  Index last = places[opener].last;
  Index end =
      places[last].isCloser && places[last].bracket == opener ? last : last + 1;
  SmallVector<Syntax, 4> elements;
  Index first = opener + 1;
  for (Index i = first; i < end; i = skip(i))
    if (tokens[i].is(','))
      elements.push_back(syntax(std::exchange(first, i + 1), i - 1));
  if (first < end)
    elements.push_back(syntax(first, end - 1));
  return elements;
}

unsigned Sketch::elementIndexAt(Index opener, Offset offset) const {
  unsigned commas = 0;
  for (Index i = opener + 1;
       i <= places[opener].last && tokens[i].offset < offset; i = skip(i))
    commas += tokens[i].is(',');
  return commas;
}

bool Sketch::isResultNumber(Index token) const {
  const Token &value = (*this)[token - 1];
  return (*this)[token].is(Token::Attribute) && value.is(Token::Value) &&
         value.end() == tokens[token].offset;
}

bool Sketch::isAlias(Index token) const {
  const Token &next = (*this)[token + 1];
  return (*this)[token].isAliasName() && !isResultNumber(token) &&
         (!next.is('<') || next.offset != tokens[token].end());
}

void forEachNodeIn(const Document &document, Range range,
                   function_ref<void(Node &)> visit) {
  for (Node *node = document.nodeAt(range.begin);
       node && node->offset() <= range.end; node = node->next())
    visit(*node);
}

std::string oneLine(StringRef text) {
  std::string line;
  Offset end = 0;
  for (const Token &token : tokenize(text, Range::sized(0, text.size()))) {
    if (!line.empty() && token.offset > end)
      line += ' ';
    line += token.text;
    end = token.end();
  }
  return line;
}

} // namespace llvmlsp
