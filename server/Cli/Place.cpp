#include "server/Cli/Place.h"

#include "lib/Source/Lexer.h"

namespace llvmlsp {

Range visibleLineAt(const Document &document, Offset offset) {
  Range line = document.lineRange(document.lineAt(offset));
  if (line.begin == 0 && line.end >= kByteOrderMark.size() &&
      document.text(Range::sized(0, kByteOrderMark.size())) == kByteOrderMark)
    line.begin = kByteOrderMark.size();
  return line;
}

Place placeOf(const Document &document, Offset offset) {
  Range line = visibleLineAt(document, offset);
  Range before = {line.begin, std::clamp(offset, line.begin, line.end)};
  uint32_t codePoints = document.isAscii()
                            ? before.size()
                            : llvm::count_if(document.text(before), [](char c) {
                                return (c & 0xC0) != 0x80;
                              });
  return {document.lineAt(offset) + 1, before.size() + 1, codePoints + 1};
}

} // namespace llvmlsp
