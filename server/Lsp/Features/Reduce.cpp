#include "Lit/Reproducer.h"
#include "Lsp/Features/Features.h"
#include "Lsp/Features/ResultFiles.h"
#include "Workspace/Reduction.h"
#include "Workspace/TestRun.h"

namespace llvmlsp {

namespace {

constexpr llvm::StringLiteral kReduceCommand = "mlirLlvm.reduce";

/// Returns the first error or warning in `range` that is about the code. A
/// reduced test keeps no checks.
std::optional<Finding> findingAt(File &file, Range range) {
  if (!file.isLog())
    for (Diagnostic &each : file.diagnostics())
      if (each.severity <= Severity::Warning &&
          !spellingOf(each.finding.code).starts_with("check-") &&
          each.finding.range.touches(range))
        return std::move(each.finding);
  return std::nullopt;
}

/// Returns the string of a reproducer's pipeline, if `range` starts in the
/// block that holds it.
std::optional<Range> pipelineAt(const File &file, Range range) {
  const Node *node = file.document().nodeAt(range.begin);
  if (file.isLog() || !node || node->item.kind != Item::Resources)
    return std::nullopt;
  std::optional<Reproducer> reproducer =
      reproducerToRun(file.document().text());
  if (!reproducer || !reproducer->block.touches(range.begin))
    return std::nullopt;
  return reproducer->string;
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

void startJob(Server &server, File &file, Symptom symptom, Reply reply,
              Show show) {
  auto job = std::make_shared<Job>(
      server, std::move(reply), file.configuration().settings, std::move(show));
  job->release = server.keep(job->reply, job);
  job->reduction.emplace(server.workspace.engine, file, std::move(symptom),
                         std::bind_front(conclude, std::weak_ptr(job)));
}

void reduceReproducer(Server &server, File &file, Reply reply, Show show) {
  server.ask(testQueryFor(file), std::move(reply),
             [&server, &file, text = file.watchText(), show = std::move(show)](
                 Outcome<TestResult> outcome, Reply reply) {
               if (text.expired())
                 return reply.fail(lsp::ErrorCode::ContentModified,
                                   "the file has changed");
               TestResult result = resultOf(std::move(outcome));
               std::optional<Symptom> symptom = Symptom::ofReproducer(result);
               if (!symptom)
                 return reply.fail(lsp::ErrorCode::RequestFailed,
                                   "cannot reduce this reproducer: " +
                                       whyNoPassFails(result));
               startJob(server, file, std::move(*symptom), std::move(reply),
                        show);
             });
}

void reduce(Server &server, File &file, const RangeParams &params, Reply reply,
            Show show) {
  if (pipelineAt(file, server.positions(file).rangeOf(params.range)))
    return reduceReproducer(server, file, std::move(reply), std::move(show));
  server.whenChecked(
      file, std::nullopt, std::move(reply),
      [&server, &file, params, show](Reply reply) {
        std::optional<Finding> finding =
            findingAt(file, server.positions(file).rangeOf(params.range));
        if (!finding)
          return reply.fail(lsp::ErrorCode::RequestFailed,
                            "there is no error or warning here");
        startJob(server, file,
                 {Symptom::Found,
                  FindingSignature::of(finding->code, finding->message)},
                 std::move(reply), show);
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
      kReduceCommand,
      [&server, resultFiles = std::make_shared<ResultFiles>(server)](
          const RangeParams &params, Reply reply) {
        if (File *file = server.findOrFail(params.uri, reply))
          reduce(server, *file, params, std::move(reply),
                 [resultFiles, uri = params.uri](StringRef test) {
                   resultFiles->show(uri, ".reduced.mlir", test);
                 });
      });
  server.actionProviders.emplace_back([&server](File &file, Range range,
                                                json::Array &actions) {
    std::optional<Finding> finding = findingAt(file, range);
    std::optional<Range> pipeline = pipelineAt(file, range);
    if (!finding && !pipeline)
      return;
    std::string title =
        pipeline
            ? "Reduce this reproducer"
            : ("Reduce to a test of this " + spellingOf(finding->code)).str();
    json::Object params{{"textDocument", json::Object{{"uri", file.name}}},
                        {"range", server.positions(file).rangeOf(
                                      pipeline ? *pipeline : finding->range)}};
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
