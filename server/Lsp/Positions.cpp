#include "server/Lsp/Positions.h"

#include "lib/Source/Lexer.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

/// The UTF-16 units that a byte of UTF-8 accounts for: all go to a first byte.
static int utf16Units(char c) {
  auto byte = static_cast<unsigned char>(c);
  return (byte & 0xC0) == 0x80 ? 0 : byte >= 0xF0 ? 2 : 1;
}

int widthOf(StringRef text, Encoding encoding) {
  if (encoding == Encoding::Utf8)
    return static_cast<int>(text.size());
  return llvm::sum_of(llvm::map_range(text, utf16Units), 0);
}

void writeRange(json::OStream &out, StringRef key, lsp::Range range) {
  auto write = [&](StringRef end, lsp::Position position) {
    out.attributeObject(end, [&] {
      out.attribute("line", position.line);
      out.attribute("character", position.character);
    });
  };
  out.attributeObject(key, [&] {
    write("start", range.start);
    write("end", range.end);
  });
}

Offset Positions::offsetOf(lsp::Position position) const {
  if (position.line < 0)
    return 0;
  Range line = document.lineRange(position.line);
  int remaining = std::max(position.character, 0);
  if (encoding == Encoding::Utf8)
    return line.begin + std::min<Offset>(remaining, line.size());

  Offset offset = line.begin;
  for (char c : document.text(line)) {
    remaining -= utf16Units(c);
    if (remaining < 0)
      break;
    ++offset;
  }
  return offset;
}

Range Positions::rangeOf(lsp::Range range) const {
  auto [begin, end] = std::minmax({offsetOf(range.start), offsetOf(range.end)});
  return {begin, end};
}

lsp::Position Positions::positionOf(Offset offset) const {
  uint32_t line = document.lineAt(offset);
  Range before = {document.lineStart(line), offset};
  return {static_cast<int>(line),
          encoding == Encoding::Utf8
              ? static_cast<int>(before.size())
              : widthOf(document.text(before), encoding)};
}

json::Array Positions::textEdits(ArrayRef<TextEdit> edits) const {
  json::Array converted;
  for (const TextEdit &edit : edits)
    converted.push_back(
        lsp::TextEdit{rangeOf(edit.range), jsonText(edit.text)});
  return converted;
}

json::Value Positions::workspaceEdit(StringRef uri,
                                     ArrayRef<TextEdit> edits) const {
  return json::Object{{"changes", json::Object{{uri.str(), textEdits(edits)}}}};
}

FixedPositions::FixedPositions(std::string text, Encoding encoding,
                               lsp::Position origin)
    : contents(std::move(text)),
      encoding(llvm::isASCII(contents) ? Encoding::Utf8 : encoding),
      origin(origin) {
  appendLineStarts(contents, lineStarts);
}

lsp::Position FixedPositions::positionOf(Offset offset) const {
  auto line = std::prev(llvm::upper_bound(lineStarts, offset));
  int index = static_cast<int>(line - lineStarts.begin());
  return {origin.line + index,
          (index == 0 ? origin.character : 0) +
              widthOf(text().slice(*line, offset), encoding)};
}

} // namespace llvmlsp
