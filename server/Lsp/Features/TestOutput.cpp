// Gives a `RUN:` line's output in the form of a translation, for the preview.

#include "Lsp/Features/TestOutput.h"

#include "Lit/Checks.h"
#include "Lit/Reproducer.h"
#include "Log/DumpText.h"
#include "Lsp/Features/Features.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace llvmlsp {

bool fromJSON(const json::Value &value, RunLineParams &params,
              json::Path path) {
  json::ObjectMapper mapper(value, path);
  return fromJSON(value, static_cast<DocumentParams &>(params), path) &&
         mapper.map("position", params.position) &&
         mapper.map("runLine", params.runLine);
}

std::vector<RunLine> linesToRun(StringRef text) {
  if (std::optional<Reproducer> reproducer = reproducerToRun(text))
    return {{.range = reproducer->string, .command = reproducer->pipeline}};
  return readRunLines(text);
}

const RunLineResult *resultOfLine(const TestResult &result, unsigned line) {
  auto own = std::ranges::find(result.lines, line, &RunLineResult::line);
  if (own != result.lines.end())
    return &*own;
  return result.lines.size() == 1 ? &result.lines.front() : nullptr;
}

/// Returns the names under `%t` that a line writes, or else those that it
/// reads.
static std::set<StringRef> temporariesOf(const RunLine &line, bool areWritten) {
  std::set<StringRef> names;
  auto add = [&](StringRef word, bool isWritten) {
    if (size_t at = word.find("%t");
        at != StringRef::npos && isWritten == areWritten)
      names.insert(word.substr(at));
  };
  for (const ShellPipeline &pipeline : line.pipelines)
    for (const ShellCommand &command : pipeline.commands) {
      StringRef previous;
      for (StringRef word : command.words)
        add(word,
            std::exchange(previous, word) == "-o" || word.starts_with("-o="));
      for (const Redirection &each : command.redirections)
        add(each.target, each.kind.ends_with('>'));
    }
  return names;
}

std::optional<size_t> lineThatFeeds(ArrayRef<RunLine> lines, size_t index) {
  std::set<StringRef> read = temporariesOf(lines[index], /*areWritten=*/false);
  while (index-- > 0)
    for (StringRef name : temporariesOf(lines[index], /*areWritten=*/true))
      if (read.contains(name))
        return index;
  return std::nullopt;
}

namespace {

/// Only a reproducer's pipeline has no line number.
bool isReproducer(const RunLine &line) { return line.line == 0; }

/// Knows which lines of a test's text belong to which of its `RUN:` lines.
class RunLineOwners {
public:
  explicit RunLineOwners(const Document &document) {
    std::string text = document.text();
    lines = linesToRun(text);
    // A single line suits every place, so its checks need not be read.
    if (lines.size() > 1)
      for (size_t index = 0; index < lines.size(); ++index)
        addLinesOf(index, document, text);
  }

  /// Returns false if that line of the text belongs only to other `RUN:` lines.
  bool suits(size_t index, uint32_t textLine) const {
    auto found = owners.find(textLine);
    return found == owners.end() || found->second.contains(index);
  }

  /// Returns `wanted` if it suits that line of the text, or else the first that
  /// does.
  size_t choose(size_t wanted, uint32_t textLine) const {
    return suits(wanted, textLine) ? wanted : *owners.at(textLine).begin();
  }

  /// Returns the lines of the text that the `RUN:` line does not suit.
  std::vector<uint32_t> linesOfOthers(size_t index) const {
    std::vector<uint32_t> others;
    for (const auto &[textLine, indexes] : owners)
      if (!indexes.contains(index))
        others.push_back(textLine);
    return others;
  }

  std::vector<RunLine> lines;

private:
  void addLinesOf(size_t index, const Document &document, StringRef text) {
    const RunLine &line = lines[index];
    for (uint32_t at = document.lineAt(line.range.begin);
         at <= document.lineAt(line.range.end); ++at)
      owners[at].insert(index);
    for (const ShellPipeline &pipeline : line.pipelines)
      for (const ShellCommand &command : pipeline.commands)
        if (Invocation call(command); call.program == "FileCheck")
          if (auto options = llvm::expectedToOptional(
                  FileCheckOptions::parse(call.arguments)))
            for (const CheckDirective &check : readChecks(text, *options))
              owners[document.lineAt(check.prefix.begin)].insert(index);
  }

  std::map<uint32_t, std::set<size_t>> owners;
};

void listRunLines(Server &server, File &file, const RunLineParams &params,
                  Reply reply) {
  RunLineOwners owners(file.document());
  Positions positions = server.positions(file);
  json::Array list;
  for (auto [index, line] : llvm::enumerate(owners.lines))
    list.push_back(json::Object{
        {"index", index},
        {"range", positions.rangeOf(line.range)},
        {"command", jsonText(StringRef(line.command).trim())},
        {"isReproducer", isReproducer(line)},
        {"suitsPosition",
         !params.position || owners.suits(index, params.position->line)}});
  reply(std::move(list));
}

StringRef languageOfOutput(StringRef output) {
  if (output.ltrim().starts_with("; ModuleID"))
    return "llvm";
  return startsWithIr(output) || output.contains("// -----") ? "mlir"
                                                             : "plaintext";
}

/// Returns whether the line has ended before it had an output to check.
bool lacksOutput(const RunLineResult &line) {
  return line.verdict == RunLineResult::Failed && !line.fileCheck;
}

/// A line that runs no tool has the tools of the line that feeds it.
json::Array toolsOf(const TestResult &result, ArrayRef<RunLine> lines,
                    size_t index) {
  json::Array tools;
  for (std::optional<size_t> at = index; at && tools.empty();
       at = lineThatFeeds(lines, *at))
    if (const RunLineResult *line = resultOfLine(result, lines[*at].line))
      for (const std::string &tool : line->tools)
        tools.push_back(jsonText(tool));
  return tools;
}

/// Names the FileCheck whose input is shown, if the line has several.
std::string prefixesShown(const RunLine &written, const RunLineResult &line) {
  size_t count = 0;
  for (const ShellPipeline &pipeline : written.pipelines)
    for (const ShellCommand &command : pipeline.commands)
      count += Invocation(command).program == "FileCheck";
  return count > 1 && line.fileCheck ? llvm::join(line.fileCheck->prefixes, ",")
                                     : "";
}

json::Object outcomeToJSON(const Positions &positions, const TestResult &result,
                           ArrayRef<RunLine> lines, size_t index,
                           const RunLineResult &line) {
  json::Array failures;
  for (const Finding &failure : line.failures)
    failures.push_back(json::Object{{"range", positions.rangeOf(failure.range)},
                                    {"message", jsonText(failure.message)}});
  return json::Object{
      {"runLine", index},
      {"range", positions.rangeOf(line.range)},
      {"verdict", nameOfVerdict(line.verdict)},
      {"isReproducer", isReproducer(lines[index])},
      {"defiesXfail",
       result.mustFail && result.verdict() == RunLineResult::Failed},
      {"prefixes", jsonText(prefixesShown(lines[index], line))},
      {"tools", toolsOf(result, lines, index)},
      {"failures", std::move(failures)},
      {"messages", jsonText(lacksOutput(line) ? StringRef(line.output) : "")}};
}

/// Returns why there is no output to show, if there is none.
std::optional<json::Object> obstacleTo(const RunLineResult *line,
                                       const Positions &positions) {
  auto error = [&](StringRef reason, StringRef message, Range range) {
    return json::Object{{"reason", reason},
                        {"message", jsonText(message)},
                        {"range", positions.rangeOf(range)}};
  };
  if (!line)
    return error("source", "the file has no RUN line", {});
  // A line whose failure is in doubt is skipped, but has its output.
  if (line->verdict == RunLineResult::Skipped && !line->fileCheck)
    return error("skipped", line->reason, line->range);
  if (lacksOutput(*line) && !line->failures.empty())
    return error("source", line->failures.front().message,
                 line->failures.front().range);
  return std::nullopt;
}

void replyWithOutput(Server &server, File &file, size_t index, Reply reply) {
  const TestResult *result = server.tests.resultFor(file);
  if (!result)
    return reply.fail(lsp::ErrorCode::RequestFailed,
                      "the test's output was closed before it had run");
  const Document &document = file.document();
  RunLineOwners owners(document);
  index = index < owners.lines.size() ? index : 0;
  const RunLineResult *line =
      owners.lines.empty() ? nullptr
                           : resultOfLine(*result, owners.lines[index].line);
  Positions positions = server.positions(file);
  std::optional<json::Object> error = obstacleTo(line, positions);
  TextPositions output(error ? "" : jsonText(line->output), server.encoding);
  // FileCheck matches each label twice. No offset holds in a text whose invalid
  // bytes have been replaced.
  std::set<std::pair<Range, Range>> links;
  if (!error && output.text().size() == line->output.size())
    for (auto [check, matched] : line->matches)
      links.emplace(check, matched);

  reply.stream([&](json::OStream &out) {
    out.object([&] {
      out.attribute("version", file.version);
      out.attribute("text", output.text());
      out.attribute("language", languageOfOutput(output.text()));
      out.attribute("stale", error.has_value());
      out.attributeArray("mappings", [&] {
        for (const std::pair<Range, Range> &link : links)
          out.object([&] {
            writeRange(out, "source", positions.rangeOf(link.first));
            writeRange(out, "target", output.rangeOf(link.second));
          });
      });
      writeRange(out, "extent", positions.rangeOf(Range{0, document.size()}));
      out.attributeArray("nested", [&] {
        for (uint32_t other : owners.linesOfOthers(index))
          out.value(positions.rangeOf(document.lineRange(other)));
      });
      out.attributeArray("notes", [&] {
        if (!error && line->verdict == RunLineResult::Skipped)
          out.value(jsonText(line->reason));
        if (result->mustFail && result->verdict() != RunLineResult::Failed)
          out.value("The test is expected to fail, since it says XFAIL.");
      });
      if (line)
        out.attribute("test", outcomeToJSON(positions, *result, owners.lines,
                                            index, *line));
      if (error)
        out.attribute("error", std::move(*error));
    });
  });
}

void showOutput(Server &server, File &file, const RunLineParams &params,
                Reply reply) {
  // The position is about the present text, which may change during the run.
  size_t index = params.runLine.value_or(0);
  if (params.position)
    index = RunLineOwners(file.document()).choose(index, params.position->line);
  server.tests.startWatching(file);
  server.tests.whenLinesHaveRun(
      file, [&server, &file, index, reply = std::move(reply)]() mutable {
        replyWithOutput(server, file, index, std::move(reply));
      });
}

} // namespace

void addTestOutput(Server &server) {
  server.onDocumentRequest<RunLineParams>(
      "mlirLlvm/runLines", std::bind_front(listRunLines, std::ref(server)));
  server.onDocumentRequest<RunLineParams>(
      "mlirLlvm/testOutput", std::bind_front(showOutput, std::ref(server)));
  server.onNotification(
      "mlirLlvm/testOutputClosed", [&server](const json::Value &raw) {
        llvm::Expected<DocumentParams> params =
            Server::parse<DocumentParams>(raw);
        if (File *file = params ? server.workspace.find(params->uri) : nullptr)
          server.tests.stopWatching(*file);
        return params.takeError();
      });
  server.workspace.onClosing.emplace_back(
      [&server](File &file) { server.tests.forget(file); });
  server.tests.onChange = [&server](File &file) {
    refreshDiagnostics(server, file);
  };
}

} // namespace llvmlsp
