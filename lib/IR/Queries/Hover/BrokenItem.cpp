#include "Queries/Hover/BrokenItem.h"

namespace llvmlsp {

static void blank(Slice &slice, Range range) {
  slice.text.replace(range.begin, range.size(), range.size(), ' ');
}

/// A slice ends with an item that is never closed, even inside containers.
static void closeFrames(Slice &slice) {
  Segment &last = slice.segments.back();
  if (!std::exchange(last.unclosed, std::nullopt))
    return;
  SmallVector<StringRef> closers;
  for (const Segment &segment : slice.segments) {
    if (segment.role != Segment::Frame)
      continue;
    StringRef code = segment.code.in(slice.text);
    if (!code.starts_with("}"))
      closers.push_back(code.starts_with("\"") ? "}) : () -> ()\n" : "}\n");
    else if (!closers.empty())
      closers.pop_back();
  }
  for (StringRef closer : llvm::reverse(closers))
    slice.text += closer;
  last.range.end = slice.text.size();
}

std::optional<Slice> withoutUnpairedBrackets(const Slice &slice,
                                             const SyntaxTree &item) {
  SmallVector<Range> unpaired;
  for (SyntaxTree::Index index = 0; index < item.size(); ++index) {
    const Token &token = item[index];
    if (token.closer() ? !item.opens(index, token.text.front())
                       : token.isCloser() && !item.places[index].isCloser)
      unpaired.push_back(token.range());
  }
  if (unpaired.empty())
    return std::nullopt;
  Slice copy = slice;
  for (Range bracket : unpaired)
    blank(copy, bracket);
  closeFrames(copy);
  return copy;
}

Slice withoutOps(const Slice &slice) {
  Slice copy = slice;
  for (const Segment &segment : slice.segments)
    if (segment.role == Segment::Subject || segment.role == Segment::Symbol)
      blank(copy, segment.range);
  closeFrames(copy);
  return copy;
}

} // namespace llvmlsp
