#include "Document/Slice.h"

#include "Syntax/Lexer.h"

namespace llvmlsp {

Slice Slice::whole(std::string text) {
  if (StringRef(text).starts_with(kByteOrderMark))
    text.replace(0, kByteOrderMark.size(), kByteOrderMark.size(), ' ');
  Range all = Range::sized(0, text.size());
  Slice slice;
  slice.text = std::move(text);
  slice.segments.push_back({.range = all, .code = all});
  slice.isWhole = true;
  return slice;
}

size_t Slice::segmentIndexAt(Offset offset) const {
  auto after = llvm::partition_point(segments, [&](const Segment &segment) {
    return segment.range.begin <= offset;
  });
  return after - segments.begin() - 1;
}

} // namespace llvmlsp
