#include "Cli/RunText.h"

#include "Base/Printable.h"
#include "Behaviour/LaunchText.h"
#include "Cli/ProgressLine.h"
#include "Cli/TextFormat.h"

namespace llvmlsp {

namespace json = llvm::json;

RunReport awaitRun(Workspace &workspace, RunStarter start) {
  constexpr std::chrono::milliseconds kInterval(500);
  std::optional<RunReport> report;
  auto steps = std::make_shared<std::atomic<uint64_t>>(0);
  Pool::Ticket run =
      start([&](RunReport own) { report = std::move(own); }, steps);
  ProgressLine progress;
  while (!report) {
    bool isDue = false;
    Pool::Ticket timer =
        workspace.engine.pool.defer([&] { isDue = true; }, kInterval);
    workspace.runUntil([&] { return report || isDue; });
    if (uint64_t done = *steps; isDue && done > 0)
      progress.show(llvm::formatv("Running: {0:N} steps so far", done));
  }
  return std::move(*report);
}

void printFindings(llvm::raw_ostream &out, const FilePart &file,
                   const RunReport &report) {
  for (const Diagnostic &diagnostic : diagnosticsOf(report))
    printDiagnostic(out, file, diagnostic);
}

RunText::RunText(std::string name, StringRef text, Settings settings,
                 std::optional<unsigned> level)
    : name(std::move(name)), settings(std::move(settings)), level(level) {
  document.replaceAll(text);
}

llvm::Expected<std::unique_ptr<RunText>>
RunText::ofDump(const Log &log, ArrayRef<Dump> dumps, unsigned number,
                Settings settings, std::optional<unsigned> level) {
  auto reader = readerAt(log, dumps, number);
  if (!reader)
    return reader.takeError();
  const Dump &dump = (*reader)->dump();
  std::string name = log[dump.part].name;
  // Only a whole module has lines that are the log's.
  if (dump.update.isFragment)
    name += " (the module at dump " + std::to_string(number) + ")";
  auto text = std::make_unique<RunText>(name, (*reader)->state().text(),
                                        std::move(settings), level);
  if (!dump.update.isFragment)
    text->log = std::move(*reader);
  return text;
}

FilePart RunText::part() const {
  if (!log)
    return {name, document};
  const Dump &dump = log->dump();
  return {name,          document,          dump.offset,
          dump.line + 1, &log->savedText(), log->irBegin()};
}

RunReport RunText::run(Workspace &workspace, const RunOptions &options) const {
  return awaitRun(workspace, [&](auto done, StepCounter steps) {
    return startRun(workspace.engine, document.text(), settings, options, level,
                    std::move(done), std::move(steps));
  });
}

void RunText::trace(Workspace &workspace, RunOptions options,
                    const std::optional<RunSpot> &spot) {
  if (!spot)
    return;
  options.traced = spot;
  isPrinted = spot->output.empty();
  RunReport report = run(workspace, options);
  writer = report.writer;
  writingThread = writer && !isPrinted ? report.writingThread : "";
}

void RunText::printWriter(llvm::raw_ostream &out, StringRef answer) const {
  if (writer)
    printRemark(out, part(), *writer, "note",
                (isPrinted ? "this prints " : "this gives ") + answer +
                    (writingThread.empty() ? "" : ", in ") + writingThread);
}

json::Object RunText::toJSON(const RunReport &report, StringRef answer) const {
  json::Object all = runToJSON(part(), report);
  all["file"] = jsonText(name);
  all["answer"] = answer.empty() ? nullptr : json::Value(jsonText(answer));
  all["op"] = writer ? json::Value(rangeToJSON(part(), *writer)) : nullptr;
  all["thread"] = writingThread.empty() ? nullptr : json::Value(writingThread);
  return all;
}

json::Object runToJSON(const FilePart &file, const RunReport &report) {
  json::Array results, arguments, outputs;
  for (const std::string &result : report.results)
    results.push_back(jsonText(result));
  for (const RunInput &input : report.inputs)
    arguments.push_back(json::Object{{"name", jsonText(input.name)},
                                     {"type", jsonText(input.type)},
                                     {"value", jsonText(input.text)},
                                     {"madeUp", input.isMadeUp}});
  for (const RunOutput &output : report.outputs)
    outputs.push_back(json::Object{{"name", output.name},
                                   {"type", output.contents.typeText()},
                                   {"value", output.contents.text()},
                                   {"changed", output.isChanged}});
  json::Object all{
      {"status", report.status.error ? "error" : report.endingName()},
      {"function", jsonText(report.function)},
      {"arguments", std::move(arguments)},
      {"lowering", report.lowering.empty()
                       ? nullptr
                       : json::Value(jsonText(report.lowering))},
      {"launch", launchToJSON(report.launch)},
      {"results", std::move(results)},
      {"outputs", std::move(outputs)},
      {"stdout", jsonText(report.standardOutput)},
      {"stderr", jsonText(report.standardError)},
      {"steps", report.steps},
      {"diagnostics", diagnosticsToJSON(file, diagnosticsOf(report))},
      {"remarks", diagnosticsToJSON(file, remarksOf(report))}};
  if (report.status.error)
    all["error"] = jsonText(report.status.error->message);
  else if (report.ending == RunReport::Exited)
    all["exitStatus"] = report.exitStatus;
  return all;
}

} // namespace llvmlsp
