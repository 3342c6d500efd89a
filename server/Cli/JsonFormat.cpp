#include "Base/Printable.h"
#include "Cli/Format.h"
#include "Cli/LineColumn.h"
#include "Editing/Navigation/SourceText.h"
#include "Workspace/TestRun.h"

#include "llvm/Support/JSON.h"

namespace llvmlsp {
namespace {

namespace json = llvm::json;

json::Object fixToJSON(const FilePart &file, const Fix &fix) {
  json::Array edits;
  for (const TextEdit &edit : fix.edits)
    edits.push_back(json::Object{{"range", rangeToJSON(file, edit.range)},
                                 {"text", jsonText(edit.text)}});
  return json::Object{{"title", jsonText(fix.title)},
                      {"certain", fix.isCertain},
                      {"edits", std::move(edits)}};
}

json::Object runLineToJSON(const FilePart &file, const RunLineResult &line) {
  json::Array tools;
  for (StringRef tool : line.tools)
    tools.push_back(jsonText(tool));
  json::Object entry{{"range", rangeToJSON(file, line.range)},
                     {"verdict", nameOfVerdict(line.verdict)},
                     {"tools", std::move(tools)}};
  if (line.verdict == RunLineResult::Skipped)
    entry["reason"] = jsonText(line.reason);
  return entry;
}

class JsonFormat : public Format {
public:
  explicit JsonFormat(llvm::raw_ostream &out)
      : out(out), stream(out, /*IndentSize=*/2) {
    stream.objectBegin();
    stream.attribute("version", 1);
    stream.attributeBegin("diagnostics");
    stream.arrayBegin();
  }

  void add(const FilePart &file, ArrayRef<Diagnostic> found) override {
    for (json::Value &entry : diagnosticsToJSON(file, found))
      stream.value(entry);
  }

  void addTest(const FilePart &file, const TestResult &result) override {
    json::Array lines;
    for (const RunLineResult &line : result.lines)
      lines.push_back(runLineToJSON(file, line));
    tests.push_back(json::Object{{"file", jsonText(file.name)},
                                 {"verdict", nameOfVerdict(result.verdict())},
                                 {"runLines", std::move(lines)}});
  }

  void endFile() override { ++fileCount; }

  void addFailure(StringRef path, StringRef message) override {
    failures.push_back(
        json::Object{{"file", jsonText(path)}, {"message", jsonText(message)}});
  }

  void finish() override {
    stream.arrayEnd();
    stream.attributeEnd();
    stream.attribute("checkedFiles", fileCount);
    stream.attribute("failures", std::move(failures));
    if (!tests.empty())
      stream.attribute("tests", std::move(tests));
    stream.objectEnd();
    out << '\n';
  }

private:
  llvm::raw_ostream &out;
  json::OStream stream;
  size_t fileCount = 0;
  json::Array failures, tests;
};

} // namespace

json::Array diagnosticsToJSON(const FilePart &file,
                              ArrayRef<Diagnostic> found) {
  constexpr std::array kSeverities = {"error", "warning", "information",
                                      "hint"};
  LocationReader locations(file.document);
  json::Array entries;
  for (const auto &[finding, severity, pass] : found) {
    json::Array notes;
    for (const Note &note : finding.notes)
      notes.push_back(json::Object{
          {"range", rangeToJSON(file, note.range)},
          {"message", jsonText(note.message)},
          {"source", sourceToJSON(locations.sourceAt(note.range.begin))}});
    json::Array fixes;
    for (const Fix &fix : finding.fixes)
      fixes.push_back(fixToJSON(file, fix));
    json::Object entry{{"file", jsonText(file.name)},
                       {"range", rangeToJSON(file, finding.range)},
                       {"severity", kSeverities[llvm::to_underlying(severity)]},
                       {"code", spellingOf(finding.code)},
                       {"message", jsonText(finding.message)},
                       {"source", sourceToJSON(locations.sourceOf(finding))},
                       {"notes", std::move(notes)},
                       {"fixes", std::move(fixes)}};
    if (!pass.empty())
      entry["introducedBy"] = jsonText(pass);
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::unique_ptr<Format> makeJsonFormat(llvm::raw_ostream &out) {
  return std::make_unique<JsonFormat>(out);
}

} // namespace llvmlsp
