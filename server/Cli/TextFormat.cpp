#include "server/Cli/TextFormat.h"

#include "lib/Source/Lexer.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

namespace llvmlsp {
namespace {

using llvm::HighlightColor;
using llvm::WithColor;

/// How much of a long line is shown on each side of the range's start.
constexpr Offset kExcerptReach = 120;

/// Fit for a terminal, and as many columns wide as `columnsOf` says.
std::string printable(StringRef text) {
  std::string result =
      llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
  std::ranges::replace_if(
      result, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return result;
}

size_t columnsOf(StringRef text) {
  int width = llvm::sys::unicode::columnWidthUTF8(text);
  return width < 0 ? text.size() : width;
}

/// `SourceMgr` would draw no caret on a line that is not ASCII, and cut no
/// line.
void printExcerpt(llvm::raw_ostream &out, const Document &document, Range line,
                  Range range) {
  Range shown = {range.begin -
                     std::min(kExcerptReach, range.begin - line.begin),
                 std::min(line.end, range.begin + kExcerptReach)};
  range.end = std::min(range.end, shown.end);
  std::string before = (shown.begin > line.begin ? "…" : "") +
                       printable(document.text({shown.begin, range.begin}));
  std::string marked = printable(document.text(range));
  out << before << marked << printable(document.text({range.end, shown.end}))
      << (shown.end < line.end ? "…\n" : "\n");
  out.indent(columnsOf(before));
  WithColor(out, llvm::raw_ostream::GREEN, /*Bold=*/true)
      << '^' << std::string(std::max<size_t>(columnsOf(marked), 1) - 1, '~');
  out << '\n';
}

void printMessage(llvm::raw_ostream &out, const File &file, Range range,
                  StringRef label, HighlightColor colour,
                  const Twine &message) {
  const Document &document = file.document();
  uint32_t number = document.lineAt(range.begin);
  Range line = document.lineRange(number);
  if (number == 0 &&
      document.text(Range::sized(0, kByteOrderMark.size())) == kByteOrderMark)
    line.begin = kByteOrderMark.size();
  range.begin = std::clamp(range.begin, line.begin, line.end);
  range.end = std::max(range.begin, range.end);

  WithColor(out, llvm::raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << file.name << ':' << number + 1 << ':' << range.begin - line.begin + 1
      << ": ";
  WithColor(out, colour) << label << ": ";
  WithColor(out, llvm::raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << printable(message.str());
  out << '\n';
  printExcerpt(out, document, line, range);
}

} // namespace

void printDiagnostic(llvm::raw_ostream &out, const File &file,
                     const Diagnostic &diagnostic) {
  constexpr std::array<std::pair<const char *, HighlightColor>, 4> kStyles = {
      {{"error", HighlightColor::Error},
       {"warning", HighlightColor::Warning},
       {"remark", HighlightColor::Remark},
       {"hint", HighlightColor::Remark}}};
  auto [label, colour] = kStyles[llvm::to_underlying(diagnostic.severity)];
  const Finding &finding = diagnostic.finding;
  printMessage(out, file, finding.range, label, colour,
               finding.message + " [" + spellingOf(finding.code) + "]");
  for (const Fix &fix : finding.fixes)
    out << "  fix: " << printable(fix.title) << '\n';
  for (const Note &note : finding.notes)
    printMessage(out, file, note.range, "note", HighlightColor::Note,
                 note.message);
}

} // namespace llvmlsp
