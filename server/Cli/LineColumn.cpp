#include "Cli/LineColumn.h"

namespace llvmlsp {

static uint32_t codePointsIn(StringRef text) {
  return llvm::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

static Offset savedOffset(const FilePart &part, Offset offset) {
  return part.dump ? part.dump->toSaved(
                         std::max<int64_t>(offset + part.shiftToDump, 0))
                   : offset;
}

LineColumn lineColumnOf(const FilePart &part, Offset offset) {
  const Document &document = part.document;
  Range line = document.visibleLineRange(document.lineAt(offset));
  Range before = {line.begin, std::clamp(offset, line.begin, line.end)};
  uint32_t number = part.line + document.lineAt(offset) + 1;
  if (part.dump) {
    StringRef saved =
        part.dump->saved().take_front(savedOffset(part, before.end));
    saved = saved.substr(saved.rfind('\n') + 1);
    return {number, static_cast<uint32_t>(saved.size()) + 1,
            codePointsIn(saved) + 1};
  }
  uint32_t codePoints =
      document.isAscii() ? before.size() : codePointsIn(document.text(before));
  return {number, before.size() + 1, codePoints + 1};
}

llvm::json::Object rangeToJSON(const FilePart &file, Range range) {
  auto point = [&](Offset offset) {
    LineColumn place = lineColumnOf(file, offset);
    return llvm::json::Object{
        {"line", place.line},
        {"column", place.byteColumn},
        {"offset", file.offset + savedOffset(file, offset)}};
  };
  return llvm::json::Object{{"start", point(range.begin)},
                            {"end", point(range.end)}};
}

} // namespace llvmlsp
