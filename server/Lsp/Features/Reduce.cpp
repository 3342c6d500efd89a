#include "Lsp/Features/Features.h"
#include "Lsp/Features/Showcase.h"
#include "Workspace/Reduction.h"

namespace llvmlsp {

namespace {

constexpr llvm::StringLiteral kReduceCommand = "mlirLlvm.reduce";

/// The first error or warning there.
std::optional<Finding> findingAt(File &file, Range range) {
  if (!file.isLog())
    for (Diagnostic &each : file.diagnostics())
      if (each.severity <= Severity::Warning &&
          each.finding.range.touches(range))
        return std::move(each.finding);
  return std::nullopt;
}

using Show = std::function<void(StringRef test)>;

/// One request, which holds nothing of the file once it has started.
struct Job {
  Job(Server &server, Reply reply, Settings settings, Show show)
      : server(server), reply(std::move(reply)), settings(std::move(settings)),
        show(std::move(show)) {}

  void finish(StringRef upstream) {
    std::string test = reduction->asTest(upstream);
    show(test);
    reply(json::Object{{"text", jsonText(test)}});
    ending = server.workspace.engine.pool.defer(release);
  }

  Server &server;
  Reply reply;
  Settings settings;
  Show show;
  std::optional<Reduction> reduction;
  std::function<void()> release;
  Pool::Ticket ending;
};

void conclude(const std::weak_ptr<Job> &weak) {
  Job &job = *weak.lock();
  if (!job.reduction->symptom.isCrash())
    return job.finish("");
  Thread::startDetached([weak, &loop = job.server.workspace.engine.loop,
                         text = job.reduction->best(),
                         symptom = job.reduction->symptom,
                         settings = job.settings] {
    loop.post([weak, upstream = askUpstream(text, symptom, settings)] {
      if (std::shared_ptr<Job> job = weak.lock())
        job->finish(upstream);
    });
  });
}

void reduce(Server &server, File &file, const RangeParams &params, Reply reply,
            Show show) {
  server.whenChecked(
      file, std::nullopt, std::move(reply),
      [&server, &file, params, show](Reply reply) {
        std::optional<Finding> finding =
            findingAt(file, server.positions(file).rangeOf(params.range));
        if (!finding)
          return reply.fail(lsp::ErrorCode::RequestFailed,
                            "there is no error or warning here");
        auto job = std::make_shared<Job>(server, std::move(reply),
                                         file.configuration().settings, show);
        job->release = server.keep(job->reply, job);
        job->reduction.emplace(
            server.workspace.engine, file,
            Symptom{Symptom::Found, Gist::of(finding->code, finding->message)},
            std::bind_front(conclude, std::weak_ptr(job)));
      });
}

} // namespace

void addReduce(Server &server) {
  server.onDocumentRequest<RangeParams>(
      "mlirLlvm/reduce",
      [&server](File &file, const RangeParams &params, Reply reply) {
        reduce(server, file, params, std::move(reply), [](StringRef) {});
      });
  server.onCommand<RangeParams>(
      kReduceCommand, [&server, showcase = std::make_shared<Showcase>(server)](
                          const RangeParams &params, Reply reply) {
        if (File *file = server.findOrFail(params.uri, reply))
          reduce(server, *file, params, std::move(reply),
                 [showcase, uri = params.uri](StringRef test) {
                   showcase->show(uri, ".reduced.mlir", test);
                 });
      });
  server.actionProviders.emplace_back(
      [&server](File &file, Range range, json::Array &actions) {
        std::optional<Finding> finding = findingAt(file, range);
        if (!finding)
          return;
        std::string title =
            ("Reduce to a test of this " + spellingOf(finding->code)).str();
        json::Object params{
            {"textDocument", json::Object{{"uri", file.name}}},
            {"range", server.positions(file).rangeOf(finding->range)}};
        actions.push_back(json::Object{
            {"title", title},
            {"kind", "refactor.extract"},
            {"command",
             json::Object{{"title", title},
                          {"command", kReduceCommand},
                          {"arguments", json::Array{std::move(params)}}}}});
      });
}

} // namespace llvmlsp
