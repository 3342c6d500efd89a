#include "Cli/LineColumn.h"

namespace llvmlsp {

LineColumn lineColumnOf(const FilePart &part, Offset offset) {
  const Document &document = part.document;
  Range line = document.visibleLineRange(document.lineAt(offset));
  Range before = {line.begin, std::clamp(offset, line.begin, line.end)};
  uint32_t codePoints = document.isAscii()
                            ? before.size()
                            : llvm::count_if(document.text(before), [](char c) {
                                return (c & 0xC0) != 0x80;
                              });
  return {part.line + document.lineAt(offset) + 1, before.size() + 1,
          codePoints + 1};
}

llvm::json::Object rangeToJSON(const FilePart &file, Range range) {
  auto point = [&](Offset offset) {
    LineColumn place = lineColumnOf(file, offset);
    return llvm::json::Object{{"line", place.line},
                              {"column", place.byteColumn},
                              {"offset", file.offset + offset}};
  };
  return llvm::json::Object{{"start", point(range.begin)},
                            {"end", point(range.end)}};
}

} // namespace llvmlsp
