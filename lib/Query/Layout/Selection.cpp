#include "lib/Query/Layout/Selection.h"

#include "lib/Query/Navigation/Cursor.h"
#include "lib/Source/Limits.h"
#include "lib/Source/QuotedString.h"

namespace llvmlsp {

using Index = Sketch::Index;
using Offer = function_ref<void(Range)>;

static void offerBrackets(const Sketch &sketch, Index opener, Offer offer) {
  for (; opener != Sketch::kNone; opener = sketch.places[opener].bracket) {
    Index last = sketch.places[opener].last;
    for (Syntax element : sketch.elementsOf(opener))
      if (element)
        offer(element.range());
    if (last > opener + 1 && sketch.places[last].isCloser)
      offer(sketch.rangeOf(opener + 1, last - 1));
    offer(sketch.rangeOf(opener, last));
    if (opener > 0 && sketch[opener].is('<') &&
        sketch[opener - 1].end() == sketch[opener].offset)
      offer(sketch.rangeOf(opener - 1, last));
  }
}

static void offerOps(const Sketch &sketch, Sketch::Place place, Offer offer) {
  while (true) {
    if (place.op != Sketch::kNone)
      offer(sketch.rangeOf(sketch.ops[place.op]));
    const Sketch::Region &region = sketch.regions[place.region];
    if (region.op == Sketch::kNone)
      return;
    Index end = sketch.before(region.range.end) - 1;
    for (Index label : llvm::reverse(region.labels))
      offer(sketch.rangeOf(label, std::exchange(end, label - 1)));
    offer(region.range);
    place = sketch.places[sketch.ops[region.op].first];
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
  const Sketch &sketch = cursor.sketch;
  Sketch::Place place = sketch.placeAfter(sketch.before(offset));
  if (Index token = cursor.index; token != Sketch::kNone) {
    place = sketch.places[token];
    if (cursor.token().is(Token::String))
      offer(QuotedString(cursor.token()).contents());
    offer(cursor.token().range());
    if (sketch[token + 1].is('<') || sketch.isResultNumber(token + 1))
      offer(sketch.rangeOf(token, sketch.skip(token + 1) - 1));
  }
  offerBrackets(sketch, place.bracket, offer);
  offerOps(sketch, place, offer);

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
