#include "Workspace/Running.h"

#include "Document/Parts.h"
#include "Lit/ToolCalls.h"

namespace llvmlsp {

Node *findFunctionToRun(const Document &document, StringRef name) {
  name.consume_front("@");
  Node *outermost = nullptr, *named = nullptr;
  // A host is further out than its kernel, which may have the same name.
  auto keepOuter = [](Node *&kept, Node *node) {
    if (!kept || (node->scope->chunk == kept->scope->chunk &&
                  node->scope->depth < kept->scope->depth))
      kept = node;
  };
  for (Node *node = document.firstNode(); node; node = node->next()) {
    const Item &item = node->item;
    // An item has a separate `body` only if its op is also valid without one.
    if (item.kind != Item::Op || !item.opName().ends_with("func") ||
        (item.body.empty() && item.opName() != "gpu.func"))
      continue;
    if (item.symbolName() == (name.empty() ? "main" : name))
      keepOuter(named, node);
    keepOuter(outermost, node);
  }
  if (named)
    return named;
  return name.empty() ? outermost : findSymbol(document, name);
}

static void shift(RunReport &report, Offset by) {
  report.status.shift(by);
  for (Finding &finding : report.findings)
    finding.shift(by);
  for (Finding &remark : report.remarks)
    remark.shift(by);
  for (OpValues &op : report.ops)
    op.range = op.range.shifted(by);
  if (report.writer)
    report.writer = report.writer->shifted(by);
}

static Pool::Ticket ask(Engine &engine, const RunQuery &query, Offset by,
                        llvm::unique_function<void(RunReport)> done,
                        StepCounter steps) {
  return engine.ask(
      query, Priority::Interactive,
      [by, done = std::move(done)](Outcome<RunReport> outcome) mutable {
        RunReport report = orRefusal(std::move(outcome));
        shift(report, by);
        done(std::move(report));
      },
      std::move(steps));
}

Pool::Ticket startRun(Engine &engine, const File &file, Offset offset,
                      RunOptions options, std::optional<unsigned> level,
                      llvm::unique_function<void(RunReport)> done,
                      StepCounter steps) {
  TranslationScope scope = moduleAt(file, offset);
  RunQuery query = {
      std::move(scope.completeWithSources(file, {.optLevel = level})),
      std::move(options)};
  return ask(engine, query, scope.range.begin - scope.start, std::move(done),
             std::move(steps));
}

Pool::Ticket startRun(Engine &engine, StringRef text, Settings settings,
                      RunOptions options, std::optional<unsigned> level,
                      llvm::unique_function<void(RunReport)> done,
                      StepCounter steps) {
  Document document;
  document.replaceAll(text);
  Node *function = findFunctionToRun(document, options.function);
  Node *node = function ? function : document.firstNode();
  Range range = node ? document.mlirOf(*node->scope->chunk)
                     : Range::sized(0, text.size());
  if (!settings.tool.empty())
    settings.toolCalls = findToolCalls(readRunLines(text), settings.tool,
                                       partNameAt(document, range.begin));
  RunQuery query = {{Slice::whole(range.in(text).str()),
                     std::move(settings),
                     {.optLevel = level},
                     /*fileName=*/""},
                    std::move(options)};
  // As for a preview, no check has ruled out that MLIR hangs.
  query.source.plan.goal = Plan::Preview;
  if (function)
    query.source.focus =
        function->offset() + function->item.head.begin - range.begin;
  return ask(engine, query, range.begin, std::move(done), std::move(steps));
}

std::vector<Diagnostic> diagnosticsOf(const RunReport &report) {
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(report.findings.size());
  // A run has seen the fault that a rule can only suspect, so it is an error.
  for (const Finding &finding : report.findings)
    diagnostics.push_back({finding, report.ending == RunReport::Fault
                                        ? Severity::Error
                                        : Severity::Warning});
  return diagnostics;
}

std::vector<Diagnostic> remarksOf(const RunReport &report) {
  std::vector<Diagnostic> remarks;
  remarks.reserve(report.remarks.size());
  for (const Finding &remark : report.remarks)
    remarks.push_back({remark, Severity::Information});
  return remarks;
}

} // namespace llvmlsp
