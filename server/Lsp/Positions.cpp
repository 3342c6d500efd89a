#include "Lsp/Positions.h"

#include "Syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

/// Returns the UTF-16 units that a byte of UTF-8 accounts for. All of a
/// character's units count for its first byte.
static int utf16Units(char c) {
  auto byte = static_cast<unsigned char>(c);
  return (byte & 0xC0) == 0x80 ? 0 : byte >= 0xF0 ? 2 : 1;
}

int widthOf(StringRef text, Encoding encoding) {
  if (encoding == Encoding::Utf8)
    return static_cast<int>(text.size());
  return llvm::sum_of(llvm::map_range(text, utf16Units), 0);
}

/// Returns the bytes of `line` before a character, or all of them if that is
/// past its end.
static Offset bytesBefore(StringRef line, int character, Encoding encoding) {
  if (encoding == Encoding::Utf8)
    return std::min<size_t>(std::max(character, 0), line.size());
  int remaining = std::max(character, 0);
  return line
      .take_while([&](char c) { return (remaining -= utf16Units(c)) >= 0; })
      .size();
}

int Ruler::measure(Offset lineStart, Offset offset,
                   function_ref<int(Range)> widthOf) {
  if (last.begin != lineStart) {
    last = {lineStart, lineStart};
    width = 0;
  }
  width += offset < last.end ? -widthOf({offset, last.end})
                             : widthOf({last.end, offset});
  last.end = offset;
  return width;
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
  if (encoding == Encoding::Utf8)
    return line.begin +
           std::min<Offset>(std::max(position.character, 0), line.size());
  return line.begin +
         bytesBefore(document.text(line), position.character, encoding);
}

Range Positions::rangeOf(lsp::Range range) const {
  auto [begin, end] = std::minmax({offsetOf(range.start), offsetOf(range.end)});
  return {begin, end};
}

lsp::Position Positions::positionOf(Offset offset) const {
  uint32_t line = document.lineAt(offset);
  auto widthOfPart = [&](Range part) {
    return encoding == Encoding::Utf8 ? static_cast<int>(part.size())
                                      : widthOf(document.text(part), encoding);
  };
  return {static_cast<int>(line),
          ruler.measure(document.lineStart(line), offset, widthOfPart)};
}

json::Value Positions::workspaceEdit(StringRef uri,
                                     ArrayRef<TextEdit> edits) const {
  json::Array list;
  for (const TextEdit &edit : edits)
    list.push_back(lsp::TextEdit{rangeOf(edit.range), jsonText(edit.text)});
  return json::Object{{"changes", json::Object{{uri.str(), std::move(list)}}}};
}

void Positions::writeEdits(json::OStream &out, ArrayRef<TextEdit> edits) const {
  for (const TextEdit &edit : edits)
    out.object([&] {
      writeRange(out, "range", rangeOf(edit.range));
      out.attribute("newText", jsonText(edit.text));
    });
}

TextPositions::TextPositions(std::string text, Encoding encoding,
                             lsp::Position origin)
    : contents(std::move(text)), encoding(encoding), origin(origin),
      isAscii(llvm::isASCII(contents)) {
  findLines();
}

void TextPositions::findLines() {
  lineStarts = {0};
  appendLineStarts(contents, lineStarts);
  ruler = {};
}

void TextPositions::replace(Range range, StringRef replacement) {
  contents.replace(range.begin, range.size(), replacement);
  isAscii &= llvm::isASCII(replacement);
  findLines();
}

lsp::Position TextPositions::positionOf(Offset offset) const {
  auto line = std::prev(llvm::upper_bound(lineStarts, offset));
  int index = static_cast<int>(line - lineStarts.begin());
  int width = ruler.measure(*line, offset, [&](Range part) {
    return widthOf(part.in(contents), effectiveEncoding());
  });
  return {origin.line + index, (index == 0 ? origin.character : 0) + width};
}

std::optional<Offset>
TextPositions::innerOffsetOf(lsp::Position position) const {
  if (position < origin ||
      position.line - origin.line >= std::ssize(lineStarts) - 1)
    return std::nullopt;
  int index = position.line - origin.line;
  StringRef line =
      text().slice(lineStarts[index], lineStarts[index + 1]).rtrim("\r\n");
  Offset offset =
      lineStarts[index] +
      bytesBefore(line,
                  position.character - (index == 0 ? origin.character : 0),
                  effectiveEncoding());
  return offset == 0 ? std::nullopt : std::optional(offset);
}

} // namespace llvmlsp
