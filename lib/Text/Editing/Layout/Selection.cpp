#include "Editing/Layout/Selection.h"

#include "Base/Limits.h"
#include "Editing/Navigation/Cursor.h"
#include "Syntax/QuotedString.h"

namespace llvmlsp {

using Index = SyntaxTree::Index;
using Offer = function_ref<void(Range)>;

static void offerBrackets(const SyntaxTree &tree, Index opener, Offer offer) {
  for (; opener != SyntaxTree::kNone; opener = tree.places[opener].bracket) {
    Index last = tree.places[opener].last;
    for (Syntax element : tree.elementsOf(opener))
      if (element)
        offer(element.range());
    if (last > opener + 1 && tree.places[last].isCloser)
      offer(tree.rangeOf(opener + 1, last - 1));
    offer(tree.rangeOf(opener, last));
    if (opener > 0 && tree[opener].is('<') &&
        tree[opener - 1].end() == tree[opener].offset)
      offer(tree.rangeOf(opener - 1, last));
  }
}

static void offerOps(const SyntaxTree &tree, SyntaxTree::Place place,
                     Offer offer) {
  while (true) {
    if (place.op != SyntaxTree::kNone)
      offer(tree.rangeOf(tree.ops[place.op]));
    const SyntaxTree::Region &region = tree.regions[place.region];
    if (region.op == SyntaxTree::kNone)
      return;
    Index end = tree.before(region.range.end) - 1;
    for (Index label : llvm::reverse(region.labels))
      offer(tree.rangeOf(label, std::exchange(end, label - 1)));
    offer(region.range);
    place = tree.places[tree.ops[region.op].first];
  }
}

std::vector<Range> selectionsAt(const Document &document, Offset offset) {
  std::vector<Range> ranges;
  auto offer = [&](Range range) {
    bool grows = ranges.empty()
                     ? range.touches(offset)
                     : range.contains(ranges.back()) && range != ranges.back();
    if (grows && ranges.size() < limits::kNesting)
      ranges.push_back(range);
  };

  Cursor cursor(document, offset);
  const SyntaxTree &tree = cursor.tree;
  SyntaxTree::Place place = tree.placeAfter(tree.before(offset));
  if (Index token = cursor.index; token != SyntaxTree::kNone) {
    place = tree.places[token];
    if (cursor.token().is(Token::String))
      offer(QuotedString(cursor.token()).contents());
    offer(cursor.token().range());
    if (tree[token + 1].is('<') || tree.isResultNumber(token + 1))
      offer(tree.rangeOf(token, tree.skip(token + 1) - 1));
  }
  offerBrackets(tree, place.bracket, offer);
  offerOps(tree, place, offer);

  if (const Node *node = cursor.node)
    for (const Scope *scope = node->inner ? node->inner.get()
                                          : node->scope.get();
         scope; scope = scope->parent) {
      Range range = document.rangeOf(*scope);
      if (scope->open && scope->close)
        range = {scope->open->offset() + scope->open->item.code.begin,
                 scope->close->offset() + scope->close->item.code.end};
      offer(range);
    }
  if (ranges.empty())
    ranges.push_back({offset, offset});
  return ranges;
}

} // namespace llvmlsp
