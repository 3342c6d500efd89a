#include "Syntax/Syntax.h"

#include "Syntax/QuotedString.h"
#include "Syntax/SyntaxTree.h"

namespace llvmlsp {

Syntax::Syntax(const SyntaxTree &tree, Index begin, Index end)
    : tree(&tree), begin(std::min(begin, tree.size())),
      end(std::clamp(end, this->begin, tree.size())) {}

ArrayRef<Token> Syntax::tokens() const {
  return *this ? ArrayRef(tree->tokens).slice(begin, size())
               : ArrayRef<Token>();
}

const Token &Syntax::front() const {
  static constexpr Token kEnd;
  return *this ? tree->tokens[begin] : kEnd;
}

Range Syntax::range() const {
  return *this ? tree->rangeOf(begin, end - 1) : Range();
}

Syntax Syntax::takeFront(size_t count) const {
  return *this ? tree->span(begin, begin + std::min(count, size())) : *this;
}

Syntax Syntax::dropFront(size_t count) const {
  return *this ? tree->span(begin + std::min(count, size()), end) : *this;
}

SmallVector<Syntax, 4> Syntax::terms() const {
  SmallVector<Syntax, 4> found;
  for (Index i = begin; i < end; i = tree->skip(i))
    found.push_back(tree->span(i, std::min(tree->skip(i), end)));
  return found;
}

Syntax Syntax::before(StringRef spelling) const {
  for (Index i = begin; i < end; i = tree->skip(i))
    if ((*tree)[i].is(spelling))
      return tree->span(begin, i);
  return *this;
}

Syntax Syntax::after(StringRef spelling) const {
  return dropFront(before(spelling).size() + 1);
}

Syntax Syntax::group(char opener) const {
  for (Index i = begin; i < end; i = tree->skip(i))
    if ((*tree)[i].is(opener))
      return tree->term(i);
  return {};
}

SmallVector<Syntax, 4> Syntax::elements() const {
  return *this ? tree->elementsOf(begin) : SmallVector<Syntax, 4>();
}

Syntax Syntax::element(size_t index) const {
  SmallVector<Syntax, 4> all = elements();
  return index < all.size() ? all[index] : Syntax();
}

Syntax Syntax::entry(StringRef key) const {
  for (Syntax element : elements())
    if (element.front().isName() && unquotedName(element.front().text) == key &&
        (element.size() == 1 || element.dropFront().front().is('=')))
      return element;
  return {};
}

Syntax Syntax::parameter(StringRef key) const {
  // `#a.b<...>` may also be written `#a<b<...>>`.
  Syntax parameters = group('<');
  Syntax found = parameters.entry(key);
  return (found ? found : parameters.element(0).group('<').entry(key)).value();
}

std::vector<TextEdit> Syntax::replace(const Twine &replacement) const {
  return *this ? tree->edit(range(), replacement) : std::vector<TextEdit>();
}

std::vector<TextEdit> Syntax::remove() const {
  if (!*this || begin == 0 || front().startsLine)
    return replace("");
  return tree->edit({(*tree)[begin - 1].end(), range().end}, "");
}

std::vector<TextEdit> Syntax::removeElement() const {
  if (!*this)
    return {};
  const Token &previous = (*tree)[begin - 1];
  const Token &next = (*tree)[end];
  // A comment may stand between lines, so only blanks within one are taken.
  if (next.is(',') && !next.startsLine) {
    const Token &following = (*tree)[end + 1];
    return tree->edit(
        {range().begin, following.startsLine ? next.end() : following.offset},
        "");
  }
  if (previous.is(',') && !front().startsLine)
    return tree->span(begin - 1, end).replace("");
  std::vector<TextEdit> edits = replace("");
  if (const Token &comma = next.is(',') ? next : previous; comma.is(','))
    edits.push_back(TextEdit::remove(comma.range()));
  return edits;
}

std::vector<TextEdit> Syntax::removeEntry() const {
  if (!*this || !(*tree)[begin - 1].is('{') || !(*tree)[end].is('}'))
    return removeElement();
  Index brackets = (*tree)[begin - 2].is('<') ? 2 : 1;
  return tree->span(begin - brackets, end + brackets).remove();
}

Insertion Syntax::newElement() const {
  SmallVector<Syntax, 4> all = elements();
  if (all.empty())
    return {front().end()};
  return {all.back().range().end, ", "};
}

} // namespace llvmlsp
