// SARIF 2.1.0, which code-scanning services read.
#include "Base/Printable.h"
#include "Cli/Format.h"
#include "Cli/LineColumn.h"
#include "Editing/Navigation/SourceText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace llvmlsp {
namespace {

namespace json = llvm::json;

StringRef levelOf(Severity severity) {
  return severity == Severity::Error     ? "error"
         : severity == Severity::Warning ? "warning"
                                         : "note";
}

/// In a message, `{0}` is a placeholder and `[text](1)` is a link.
json::Object messageOf(StringRef text) {
  std::string escaped;
  for (; !text.empty(); text = text.drop_front()) {
    char c = text.front();
    if (c == '{' || c == '}')
      escaped += c;
    else if (StringRef next = text.ltrim('\\');
             next.starts_with("[") || next.starts_with("]"))
      escaped += '\\';
    escaped += c;
  }
  return json::Object{{"text", jsonText(escaped)}};
}

/// A relative path stays relative, so that a service finds it in the
/// repository.
json::Object artifactAt(StringRef path) {
  while (path.consume_front("./"))
    path = path.ltrim('/');
  std::string uri = path.starts_with("/") ? "file://" : "";
  for (char c : path)
    uri += llvm::isAlnum(c) || StringRef("/-._~").contains(c)
               ? std::string(1, c)
               : "%" + llvm::toHex(StringRef(&c, 1));
  return json::Object{{"uri", std::move(uri)}};
}

json::Object regionOf(const FilePart &file, Range range) {
  LineColumn start = lineColumnOf(file, range.begin);
  LineColumn end = lineColumnOf(file, range.end);
  return json::Object{{"startLine", start.line},
                      {"startColumn", start.codePointColumn},
                      {"endLine", end.line},
                      {"endColumn", end.codePointColumn}};
}

json::Object locationOf(const FilePart &file, Range range) {
  return json::Object{{"physicalLocation",
                       json::Object{{"artifactLocation", artifactAt(file.name)},
                                    {"region", regionOf(file, range)}}}};
}

json::Object locationOf(const SourceLocation &place) {
  json::Object physical{{"artifactLocation", artifactAt(place.file)}};
  // SARIF has no line or column 0.
  if (place.line > 0) {
    json::Object region{{"startLine", place.line}};
    if (place.column > 0)
      region["startColumn"] = place.column;
    physical["region"] = std::move(region);
  }
  return json::Object{{"physicalLocation", std::move(physical)}};
}

json::Object fixOf(const FilePart &file, const Fix &fix) {
  json::Array replacements;
  for (const TextEdit &edit : fix.edits)
    replacements.push_back(json::Object{
        {"deletedRegion", regionOf(file, edit.range)},
        {"insertedContent", json::Object{{"text", jsonText(edit.text)}}}});
  json::Object change{{"artifactLocation", artifactAt(file.name)},
                      {"replacements", std::move(replacements)}};
  return json::Object{{"description", messageOf(fix.title)},
                      {"artifactChanges", json::Array{std::move(change)}}};
}

json::Object resultOf(const FilePart &file, const Diagnostic &diagnostic) {
  const Finding &finding = diagnostic.finding;
  json::Array related;
  auto relate = [&](json::Object location, StringRef message) {
    location["id"] = related.size();
    location["message"] = messageOf(message);
    related.push_back(std::move(location));
  };
  for (const Note &note : finding.notes)
    relate(locationOf(file, note.range), note.message);
  SourceChain source = LocationReader(file.document).sourceOf(finding);
  for (auto [index, place] : llvm::enumerate(source))
    relate(locationOf(place), describePlace(source, index));
  json::Array fixes;
  for (const Fix &fix : finding.fixes)
    fixes.push_back(fixOf(file, fix));
  return json::Object{
      {"ruleId", spellingOf(finding.code)},
      {"ruleIndex", llvm::to_underlying(finding.code)},
      {"level", levelOf(diagnostic.severity)},
      {"message", messageOf(finding.message)},
      {"locations", json::Array{locationOf(file, finding.range)}},
      {"relatedLocations", std::move(related)},
      {"fixes", std::move(fixes)}};
}

json::Object describeTool() {
  json::Array rules;
  for (auto [index, spelling] : llvm::enumerate(codeSpellings()))
    rules.push_back(json::Object{
        {"id", spelling},
        {"defaultConfiguration",
         json::Object{
             {"level", levelOf(severityOf(static_cast<Code>(index)))}}}});
  return json::Object{
      {"driver", json::Object{{"name", "mlir-llvm-lsp"},
                              {"version", MLIR_LLVM_LSP_VERSION},
                              {"rules", std::move(rules)}}}};
}

class SarifFormat : public Format {
public:
  explicit SarifFormat(llvm::raw_ostream &out)
      : out(out), stream(out, /*IndentSize=*/2) {
    stream.objectBegin();
    stream.attribute("$schema",
                     "https://json.schemastore.org/sarif-2.1.0.json");
    stream.attribute("version", "2.1.0");
    beginArray("runs");
    stream.objectBegin();
    stream.attribute("tool", describeTool());
    stream.attribute("columnKind", "unicodeCodePoints");
    beginArray("results");
  }

  void add(const FilePart &file, ArrayRef<Diagnostic> diagnostics) override {
    for (const Diagnostic &diagnostic : diagnostics)
      if (diagnostic.severity != Severity::Hint)
        stream.value(resultOf(file, diagnostic));
  }

  void addFailure(StringRef path, StringRef message) override {
    json::Object location{
        {"physicalLocation",
         json::Object{{"artifactLocation", artifactAt(path)}}}};
    failures.push_back(
        json::Object{{"level", "error"},
                     {"message", messageOf(message)},
                     {"locations", json::Array{std::move(location)}}});
  }

  void finish() override {
    json::Object invocation{{"executionSuccessful", failures.empty()}};
    invocation["toolExecutionNotifications"] = std::move(failures);
    endArray();
    stream.attribute("invocations", json::Array{std::move(invocation)});
    stream.objectEnd();
    endArray();
    stream.objectEnd();
    out << '\n';
  }

private:
  void beginArray(StringRef key) {
    stream.attributeBegin(key);
    stream.arrayBegin();
  }
  void endArray() {
    stream.arrayEnd();
    stream.attributeEnd();
  }

  llvm::raw_ostream &out;
  json::OStream stream;
  json::Array failures;
};

} // namespace

std::unique_ptr<Format> makeSarifFormat(llvm::raw_ostream &out) {
  return std::make_unique<SarifFormat>(out);
}

} // namespace llvmlsp
