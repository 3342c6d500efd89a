#include "Cli/TextFormat.h"

#include "Base/Printable.h"
#include "Cli/Format.h"
#include "Cli/LineColumn.h"
#include "Editing/Navigation/SourceText.h"
#include "Findings/UnknownDialects.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

namespace llvmlsp {
namespace {

using llvm::HighlightColor;
using llvm::WithColor;

/// How much of a long line is shown on each side of the range's start.
constexpr Offset kExcerptReach = 120;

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

void printMessage(llvm::raw_ostream &out, const FilePart &file, Range range,
                  StringRef label, HighlightColor colour,
                  const Twine &message) {
  const Document &document = file.document;
  Range line = document.visibleLineRange(document.lineAt(range.begin));
  LineColumn place = lineColumnOf(file, range.begin);
  range.begin = std::clamp(range.begin, line.begin, line.end);
  range.end = std::max(range.begin, range.end);

  WithColor(out, llvm::raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << printable(file.name) << ':' << place.line << ':' << place.byteColumn
      << ": ";
  WithColor(out, colour) << label << ": ";
  WithColor(out, llvm::raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << printable(message.str());
  out << '\n';
  printExcerpt(out, document, line, range);
}

void printSource(llvm::raw_ostream &out, const SourceChain &source) {
  for (size_t index = 0; index < source.size(); ++index)
    out << "  " << describePlace(source, index) << '\n';
}

std::string counted(size_t count, StringRef noun) {
  return ((count ? std::to_string(count) : "no") + " " + noun +
          (count == 1 ? "" : "s"))
      .str();
}

class TextFormat : public Format {
public:
  explicit TextFormat(llvm::raw_ostream &out) : out(out) {}

  void add(const FilePart &file, ArrayRef<Diagnostic> diagnostics) override {
    for (const Diagnostic &each : diagnostics) {
      errors += each.severity == Severity::Error;
      warnings += each.severity == Severity::Warning;
      if (each.finding.code == Code::UnknownDialect &&
          each.severity == Severity::Information)
        unknown.add(each.finding);
      else if (each.severity != Severity::Hint)
        printDiagnostic(out, file, each);
    }
    out.flush();
  }

  void addTest(const FilePart &file, const TestResult &result) override {
    llvm::SetVector<StringRef> tools;
    for (const RunLineResult &line : result.lines) {
      tools.insert_range(line.tools);
      if (line.verdict == RunLineResult::Skipped)
        printRemark(out, file, line.range, "skipped", line.reason);
    }
    ++tests[result.verdict()];
    out << std::array{"PASS", "FAIL", "SKIP"}[result.verdict()] << ": "
        << printable(file.name);
    if (result.lines.empty())
      out << " (it has no RUN line)";
    else if (!tools.empty())
      out << " (" << printable(llvm::join(tools, ", ")) << ")";
    out << '\n';
  }

  void endFile() override {
    ++files;
    faultyFiles += std::exchange(errorsOfEarlierFiles, errors) != errors;
  }

  void addFailure(StringRef, StringRef) override { ++failures; }

  void finish() override {
    if (std::string sentence = unknown.sentence(); !sentence.empty())
      WithColor::remark(out) << printable(sentence) << " ["
                             << spellingOf(Code::UnknownDialect) << "]\n";
    out.flush();
    // A run that could not print has stopped early.
    if (!llvm::outs().has_error())
      llvm::errs() << summary() << '\n';
  }

private:
  std::string summary() const {
    auto [passed, failed, skipped] = tests;
    std::string line =
        passed + failed + skipped == 0
            ? "Checked " + counted(files, "file") + ": "
            : llvm::formatv("Ran {0}: {1} passed, {2} failed, {3} skipped; ",
                            counted(files, "test"), passed, failed, skipped)
                  .str();
    line += counted(errors, "error");
    if (errors > 0 && files > 1)
      line += " in " + counted(faultyFiles, "file");
    line += ", " + counted(warnings, "warning");
    if (failures > 0)
      line +=
          "; " + counted(failures, "file") + " could not be read or written";
    return line;
  }

  llvm::raw_ostream &out;
  UnknownDialects unknown;
  size_t files = 0, faultyFiles = 0, failures = 0;
  /// How many have had each verdict.
  std::array<size_t, 3> tests = {};
  size_t errors = 0, errorsOfEarlierFiles = 0, warnings = 0;
};

} // namespace

std::unique_ptr<Format> makeTextFormat(llvm::raw_ostream &out) {
  return std::make_unique<TextFormat>(out);
}

void printDiagnostic(llvm::raw_ostream &out, const FilePart &file,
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
  LocationReader locations(file.document);
  SourceChain source = locations.sourceOf(finding);
  printSource(out, source);
  for (const Fix &fix : finding.fixes)
    out << "  fix: " << printable(fix.title) << '\n';
  for (const Note &note : finding.notes) {
    printMessage(out, file, note.range, "note", HighlightColor::Note,
                 note.message);
    printSource(out, otherSourceAt(note.range.begin, source, locations));
  }
}

void printRemark(llvm::raw_ostream &out, const FilePart &file, Range range,
                 StringRef label, const Twine &message) {
  printMessage(out, file, range, label,
               label == "note" ? HighlightColor::Note : HighlightColor::Remark,
               message);
  printSource(out, LocationReader(file.document).sourceAt(range.begin));
}

} // namespace llvmlsp
