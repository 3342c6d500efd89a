#include "Workspace/Running.h"

namespace llvmlsp {

static void shift(RunReport &report, Offset by) {
  report.status.shift(by);
  for (Finding &finding : report.findings)
    finding.shift(by);
  for (OpValues &op : report.ops)
    op.range = op.range.shifted(by);
  if (report.writer)
    report.writer = report.writer->shifted(by);
}

Pool::Ticket startRun(Engine &engine, const File &file, Offset offset,
                      RunOptions options, std::optional<unsigned> level,
                      llvm::unique_function<void(RunReport)> done,
                      StepCounter steps) {
  TranslationScope scope = moduleAt(file, offset);
  RunQuery query = {
      std::move(scope.completeWithSources(file, {.optLevel = level})),
      std::move(options)};
  return engine.ask(
      query, Priority::Interactive,
      [by = scope.range.begin - scope.start,
       done = std::move(done)](Outcome<RunReport> outcome) mutable {
        RunReport report = orRefusal(std::move(outcome));
        shift(report, by);
        done(std::move(report));
      },
      std::move(steps));
}

std::vector<Diagnostic> diagnosticsOf(const RunReport &report) {
  std::vector<Diagnostic> diagnostics;
  // What a rule can only suspect, a run has seen.
  for (const Finding &finding : report.findings)
    diagnostics.push_back({finding, report.ending == RunReport::Fault
                                        ? Severity::Error
                                        : Severity::Warning});
  return diagnostics;
}

} // namespace llvmlsp
