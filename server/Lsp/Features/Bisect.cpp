#include "Lsp/Features/Bisect.h"

#include "Workspace/Bisection.h"
#include "Workspace/RunArguments.h"
#include "Workspace/RunSummary.h"

#include "llvm/Support/Path.h"

namespace llvmlsp {

namespace {

struct BisectParams : DocumentParams {
  std::optional<std::vector<std::string>> arguments;
  std::optional<std::string> function;
  json::Value workDoneToken = nullptr;
};

bool fromJSON(const json::Value &value, BisectParams &params, json::Path path) {
  if (const json::Value *token = lookUp(value, "workDoneToken"))
    params.workDoneToken = *token;
  json::ObjectMapper mapper(value, path);
  return fromJSON(value, static_cast<DocumentParams &>(params), path) &&
         mapper.map("arguments", params.arguments) &&
         mapper.map("function", params.function);
}

/// The editor shows a dump in another form than the one that has run, so the
/// ops are quoted.
std::vector<std::string> pathOfFault(const BisectionVerdict &verdict) {
  if (!verdict.culprit || verdict.culprit->report.findings.empty())
    return {};
  std::vector<std::string> lines;
  auto quote = [&](StringRef role, Range op) {
    constexpr size_t kMostBytes = 200;
    StringRef line = op.in(verdict.culprit->text).split('\n').first;
    lines.push_back(("  " + role + ": " + shortened(line, kMostBytes)).str());
  };
  const Finding &fault = verdict.culprit->report.findings.front();
  quote("the fault is here", fault.range);
  for (const Note &note : fault.notes)
    quote(note.message, note.range);
  return lines;
}

/// One request. Cancelling the request destroys it.
class BisectJob {
public:
  BisectJob(Server &server, json::Value token, Reply reply)
      : reply(std::move(reply)), server(server), token(std::move(token)) {
    notify(json::Object{{"kind", "begin"}, {"title", "Running the dumps"}});
  }
  BisectJob(const BisectJob &) = delete;
  ~BisectJob() { endProgress(); }

  void start(const OpenLogs::Reading &reading, StringRef path,
             RunOptions options) {
    bisection.emplace(server.workspace.engine, reading.history,
                      server.workspace.configurationFor(path).settings,
                      std::move(options), std::nullopt, [this] { update(); });
    bisection->verdict.countsFromZero = reading.isOfTest;
  }

  void fail(const Twine &message) {
    conclude();
    reply.fail(lsp::ErrorCode::RequestFailed, message);
  }

  Reply reply;
  std::function<void()> release;

private:
  void update() {
    if (!bisection->isComplete()) {
      if (std::string text = bisection->progressText(); text != shown)
        notify(json::Object{{"kind", "report"},
                            {"message", jsonText(shown = text)},
                            {"percentage", bisection->percentage()}});
      return;
    }
    if (!bisection->failure.empty())
      return fail(bisection->failure);
    const BisectionVerdict &verdict = bisection->verdict;
    json::Array details;
    for (const auto &lines :
         {verdict.answers(), pathOfFault(verdict), verdict.caveats()})
      for (const std::string &line : lines)
        details.push_back(jsonText(line));
    conclude();
    reply(json::Object{{"dump", verdict.culprit
                                    ? json::Value(verdict.culprit->dump)
                                    : nullptr},
                       {"title", jsonText(verdict.title())},
                       {"details", std::move(details)}});
  }

  void conclude() {
    endProgress();
    ending = server.workspace.engine.pool.defer(release);
  }

  void notify(json::Object value) {
    if (token != nullptr)
      server.connection.notify(
          "$/progress",
          json::Object{{"token", token}, {"value", std::move(value)}});
  }

  /// A progress token is valid only until the reply.
  void endProgress() {
    notify(json::Object{{"kind", "end"}});
    token = nullptr;
  }

  Server &server;
  json::Value token;
  std::string shown;
  std::optional<Bisection> bisection;
  Pool::Ticket ending;
};

void bisect(Server &server, OpenLogs &logs, const BisectParams &params,
            Reply reply) {
  std::string path = pathOf(params.uri).value_or("");
  RunOptions options = {.function = params.function.value_or("")};
  llvm::Error error =
      readArguments(params.arguments.value_or(std::vector<std::string>()),
                    llvm::sys::path::parent_path(path))
          .moveInto(options.arguments);
  llvm::Expected<OpenLogs::Reading> reading =
      error ? std::move(error) : logs.find(params.uri);
  if (!reading)
    return reply.fail(lsp::ErrorCode::RequestFailed,
                      llvm::toString(reading.takeError()));

  auto job = std::make_shared<BisectJob>(server, params.workDoneToken,
                                         std::move(reply));
  job->release = server.keep(job->reply, job);
  // A log that is not listed yet may take seconds to read.
  Thread::startDetached([&loop = server.workspace.engine.loop,
                         weak = std::weak_ptr(job), path, options,
                         reading = std::move(*reading)]() mutable {
    std::string failure = llvm::toString(reading.readHistory());
    loop.post([weak, path, options, failure, reading] {
      if (std::shared_ptr<BisectJob> job = weak.lock())
        reading.history ? job->start(reading, path, options)
                        : job->fail(failure);
    });
  });
}

} // namespace

void addBisect(Server &server, OpenLogs &logs) {
  server.onRequest<BisectParams>(
      "mlirLlvm/bisect",
      std::bind_front(bisect, std::ref(server), std::ref(logs)));
}

} // namespace llvmlsp
