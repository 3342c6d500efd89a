// Starts and stops the kept runs, and tells the client what becomes of them.

#include "Behaviour/LaunchText.h"
#include "Lsp/Features/Features.h"
#include "Workspace/RunArguments.h"
#include "Workspace/RunSummary.h"
#include "Workspace/Running.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {

namespace {

constexpr llvm::StringLiteral kRunCommand = "mlirLlvm.run",
                              kStopCommand = "mlirLlvm.stop";

struct RunParams : PositionParams {
  std::optional<std::vector<std::string>> arguments;
  std::optional<LaunchOptions> launch;
};

/// Reads a list of one to three numbers, if it is there.
bool readPlace(const json::Value &object, llvm::StringLiteral key,
               uint32_t missing, std::optional<Coordinates> &place,
               json::Path path) {
  std::optional<std::vector<int64_t>> numbers;
  if (!json::ObjectMapper(object, path).map(key, numbers))
    return false;
  if (!numbers)
    return true;
  if (numbers->empty() || numbers->size() > 3 ||
      !llvm::all_of(*numbers, llvm::isUInt<32>)) {
    path.field(key).report("expected one to three numbers of 32 bits");
    return false;
  }
  numbers->resize(3, missing);
  auto at = [&](size_t index) {
    return static_cast<uint32_t>((*numbers)[index]);
  };
  place = Coordinates{at(0), at(1), at(2)};
  return true;
}

bool readLaunch(const json::Value &value, LaunchOptions &launch,
                json::Path path) {
  json::ObjectMapper mapper(value, path);
  std::optional<int64_t> bytes;
  std::optional<Coordinates> block, thread;
  if (!mapper || !mapper.map("sharedBytes", bytes) ||
      !mapper.mapOptional("countsAccesses", launch.countsAccesses) ||
      !readPlace(value, "grid", 1, launch.grid, path) ||
      !readPlace(value, "block", 1, launch.block, path) ||
      !readPlace(value, "watchedBlock", 0, block, path) ||
      !readPlace(value, "watchedThread", 0, thread, path))
    return false;
  if (bytes && !llvm::isUInt<32>(*bytes)) {
    path.field("sharedBytes").report("expected a number of 32 bits");
    return false;
  }
  launch.sharedBytes = bytes;
  launch.watchedBlock = block.value_or(Coordinates());
  launch.watchedThread = thread.value_or(Coordinates());
  return true;
}

bool fromJSON(const json::Value &value, RunParams &params, json::Path path) {
  json::ObjectMapper mapper(value, path);
  const json::Value *launch = lookUp(value, "launch");
  return fromJSON(value, static_cast<PositionParams &>(params), path) &&
         mapper.map("arguments", params.arguments) &&
         (!launch || *launch == nullptr ||
          readLaunch(*launch, params.launch.emplace(), path.field("launch")));
}

struct StopParams : DocumentParams {
  std::optional<lsp::Position> position;
};

bool fromJSON(const json::Value &value, StopParams &params, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return fromJSON(value, static_cast<DocumentParams &>(params), path) &&
         mapper.map("position", params.position);
}

Node *functionOrFail(const Server &server, const File &file,
                     lsp::Position position, Reply &reply) {
  Node *function = runnableAt(file, server.positions(file).offsetOf(position));
  if (!function)
    reply.fail(lsp::ErrorCode::RequestFailed,
               "the cursor is in no function that has a body");
  return function;
}

void start(Server &server, File &file, const RunParams &params, Reply reply) {
  Node *function = functionOrFail(server, file, params.position, reply);
  if (!function)
    return;
  std::optional<std::vector<RunArgument>> arguments;
  if (params.arguments)
    if (llvm::Error error =
            readArguments(*params.arguments,
                          llvm::sys::path::parent_path(file.path))
                .moveInto(arguments))
      return reply.fail(lsp::ErrorCode::RequestFailed,
                        jsonText(llvm::toString(std::move(error))));
  server.runs.start(file, *function, std::move(arguments), params.launch);
  reply(nullptr);
}

void stop(Server &server, const StopParams &params, Reply reply) {
  File *file = server.workspace.find(params.uri);
  if (!file)
    return failAsNotOpen(params.uri, reply);
  Node *function = params.position
                       ? functionOrFail(server, *file, *params.position, reply)
                       : nullptr;
  if (params.position && !function)
    return;
  server.runs.stop(*file, function);
  reply(nullptr);
}

/// A run of no steps makes up the arguments, and launches a kernel.
void listInputs(Server &server, File &file, const PositionParams &params,
                Reply reply) {
  Node *function = functionOrFail(server, file, params.position, reply);
  if (!function)
    return;
  TranslationScope scope = moduleAt(file, function->offset());
  if (holdsFatalItem(file, scope.range))
    return reply.fail(lsp::ErrorCode::RequestFailed,
                      "cannot run: it cannot be translated safely");
  RunQuery query = {std::move(scope.completeWithSources(file, {})),
                    {.function = *function->item.symbolName(), .mostSteps = 0}};
  server.ask(
      query, std::move(reply), [](Outcome<RunReport> outcome, Reply reply) {
        RunReport report = orRefusal(std::move(outcome));
        if (report.status.error)
          return reply.fail(lsp::ErrorCode::RequestFailed, outcomeText(report));
        json::Array inputs;
        for (const RunInput &input : report.inputs)
          inputs.push_back(json::Object{{"name", jsonText(input.name)},
                                        {"type", jsonText(input.type)},
                                        {"madeUp", jsonText(input.text)}});
        reply(json::Object{{"function", jsonText(report.function)},
                           {"inputs", std::move(inputs)},
                           {"launch", launchToJSON(report.launch)}});
      });
}

void writeRun(json::OStream &out, const Positions &positions,
              const KeptRun &run) {
  out.attribute("function", jsonText(run.function));
  writeRange(out, "range", positions.rangeOf(run.head()));
  if (!run.report) {
    uint64_t steps = run.steps && !run.isRepeat ? run.steps->load() : 0;
    out.attribute("status", "running");
    out.attribute("summary",
                  steps ? llvm::formatv("running: {0:N} steps", steps).str()
                        : "running");
    return;
  }
  const RunReport &report = *run.report;
  out.attribute("status", report.status.error ? "error" : report.endingName());
  out.attribute("summary", outcomeText(report));
  if (report.status.error)
    return;
  out.attribute("call", callText(report));
  out.attribute("steps", report.steps);
  out.attribute("printed", jsonText(printedText(report)));
  out.attribute("outputs", jsonText(outputsText(report)));
  if (report.launch) {
    out.attribute("launch", launchToJSON(report.launch));
    out.attribute("thread", watchedThreadText(report, run.launch));
  }
  if (!report.findings.empty())
    writeRange(out, "stop", positions.rangeOf(report.findings.front().range));
}

void sendRuns(Server &server, File &file) {
  Positions positions = server.positions(file);
  server.connection.notifyStreamed("mlirLlvm/runs", [&](json::OStream &out) {
    out.object([&] {
      out.attribute("uri", file.name);
      out.attribute("version", file.version);
      out.attributeArray("runs", [&] {
        for (const KeptRun *run : server.runs.of(file))
          out.object([&] { writeRun(out, positions, *run); });
      });
      out.attributeArray("notRun", [&] {
        for (auto [run, op] : server.runs.opsOf(file))
          if (op->count == 0)
            out.value(positions.rangeOf(op->range));
      });
    });
  });
}

void showOutcome(Server &server, const KeptRun &run) {
  constexpr size_t kMostBytes = 1000;
  const RunReport &report = *run.report;
  std::string lines =
      (report.status.error ? "@" + run.function : callText(report)) + " " +
      outcomeText(report) + "\n" + printedText(report) + outputsText(report);
  server.showMessage(report.status.error || !report.findings.empty()
                         ? Server::MessageType::Warning
                         : Server::MessageType::Info,
                     shortened(StringRef(lines).rtrim(), kMostBytes));
}

void addActions(Server &server, File &file, Range range, json::Array &actions) {
  const Node *function = runnableAt(file, range.begin);
  if (!function)
    return;
  auto add = [&](StringRef verb, StringRef command) {
    std::string title = printable(verb.str() + *function->item.symbolName());
    json::Object params{
        {"textDocument", json::Object{{"uri", file.name}}},
        {"position", server.positions(file).positionOf(range.begin)}};
    actions.push_back(json::Object{
        {"title", title},
        {"kind", "source"},
        {"command",
         json::Object{{"title", title},
                      {"command", command},
                      {"arguments", json::Array{std::move(params)}}}}});
  };
  add("Run @", kRunCommand);
  for (const KeptRun *run : server.runs.of(file))
    if (run->node.get() == function)
      add("Stop running @", kStopCommand);
}

} // namespace

void addRun(Server &server) {
  // A client that has sent `mlirLlvm/run` shows the runs in a way of its own.
  auto showsRuns = std::make_shared<bool>(false);
  server.onDocumentRequest<RunParams>(
      "mlirLlvm/run",
      [&server, showsRuns](File &file, const RunParams &params, Reply reply) {
        *showsRuns = true;
        start(server, file, params, std::move(reply));
      });
  server.onDocumentRequest<PositionParams>(
      "mlirLlvm/runInputs", std::bind_front(listInputs, std::ref(server)));
  server.onCommand<RunParams>(
      kRunCommand, [&server](const RunParams &params, Reply reply) {
        if (File *file = server.findOrFail(params.uri, reply))
          start(server, *file, params, std::move(reply));
      });
  server.onCommand<StopParams>(kStopCommand,
                               std::bind_front(stop, std::ref(server)));
  server.actionProviders.emplace_back(
      std::bind_front(addActions, std::ref(server)));

  server.workspace.onClosing.emplace_back(
      [&server](File &file) { server.runs.forget(file); });
  server.runs.onProgress = [&server, showsRuns](File &file) {
    if (*showsRuns)
      sendRuns(server, file);
  };
  server.runs.onChange = [&server, showsRuns](File &file,
                                              const KeptRun *ended) {
    if (*showsRuns)
      sendRuns(server, file);
    else if (ended && !ended->isRepeat)
      showOutcome(server, *ended);
    if (server.clientSupports("workspace.inlayHint.refreshSupport"))
      server.connection.call("workspace/inlayHint/refresh", nullptr);
    refreshDiagnostics(server, file);
  };
}

} // namespace llvmlsp
