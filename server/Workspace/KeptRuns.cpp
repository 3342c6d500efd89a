#include "Workspace/KeptRuns.h"

#include "Syntax/OpKinds.h"
#include "Workspace/RunSummary.h"
#include "Workspace/Running.h"

namespace llvmlsp {

using namespace std::chrono_literals;

/// A run that follows typing ends within a moment, even in an endless loop.
constexpr uint64_t kMostRepeatedSteps = 10'000'000;
/// A run takes all of a module's text, so a larger one waits for a pause.
constexpr size_t kMostBytesRunAtOnce = 64 << 10;
constexpr auto kPauseBeforeRun = 300ms, kProgressPeriod = 500ms;

static bool isRunnable(const Node &node) {
  return node.item.kind == Item::Op && isFunctionOp(node.item.opName()) &&
         node.item.symbolName() &&
         (!isDeclarableOp(node.item.opName()) || !node.item.body.empty());
}

Node *runnableAt(const File &file, Offset offset) {
  Node *node = file.document().nodeAt(offset);
  return node && isRunnable(*node) ? node : nullptr;
}

static void findFunction(const File &file, KeptRun &run) {
  SmallVector<Node *> named;
  for (Node *node = file.document().firstNode(); node; node = node->next())
    if (isRunnable(*node) && node->item.symbolName() == run.function)
      named.push_back(node);
  if (auto *same = llvm::find(named, run.node.get()); same != named.end()) {
    run.rank = same - named.begin();
    run.namesakes = named.size();
  }
  run.node = named.size() == run.namesakes ? named[run.rank] : nullptr;
}

void KeptRuns::start(File &file, Node &function,
                     std::optional<std::vector<RunArgument>> arguments,
                     std::optional<LaunchOptions> shape) {
  follow(file);
  std::list<KeptRun> &runs =
      files.try_emplace(&file, OfFile{file.watchText(), file.configuration()})
          .first->second.runs;
  KeptRun run = {*function.item.symbolName(), {}, &function};
  findFunction(file, run);
  for (auto last = runs.begin(); last != runs.end(); ++last) {
    // While it waits for a pause, a run may not have found its function again.
    findFunction(file, *last);
    if (last->node == run.node) {
      run.arguments = std::move(last->arguments);
      run.launch = last->launch;
      runs.erase(last);
      break;
    }
  }
  if (arguments)
    run.arguments = std::move(*arguments);
  run.launch = shape.value_or(run.launch);
  runs.push_front(std::move(run));
  launch(file, runs.front());
  announce(file, nullptr);
}

void KeptRuns::stop(File &file, const Node *function) {
  auto own = files.find(&file);
  if (own == files.end())
    return;
  own->second.runs.remove_if([&](KeptRun &run) {
    findFunction(file, run);
    return !function || run.node.get() == function;
  });
  announce(file, nullptr);
}

void KeptRuns::follow(File &file) {
  auto own = files.find(&file);
  if (own == files.end())
    return;
  auto &[text, configuration, runs, waiting] = own->second;
  if (!text.expired() && configuration == file.configuration())
    return;
  text = file.watchText();
  configuration = file.configuration();
  for (KeptRun &run : runs) {
    run.report.reset();
    run.isRepeat = true;
    run.ticking = {};
    run.work = engine.pool.defer(
        [this, &file, &run, text = text] {
          // An edit that has come since is about to be followed.
          if (!text.expired())
            launch(file, run);
        },
        file.document().size() > kMostBytesRunAtOnce ? kPauseBeforeRun : 0ms);
  }
}

void KeptRuns::launch(File &file, KeptRun &run) {
  auto done = [this, &file, &run, text = file.watchText()](RunReport report) {
    if (!text.expired())
      finish(file, run, std::move(report));
  };
  findFunction(file, run);
  if (!run.node || file.document().isTooLarge() ||
      holdsFatalItem(file, moduleAt(file, run.head().begin).range)) {
    run.work = engine.pool.defer([done] {
      done({.status = {.error =
                           TranslateError{"it cannot be translated safely"}}});
    });
    return;
  }
  RunOptions options = {.function = run.function,
                        .arguments = run.arguments,
                        .watchesOps = true,
                        .launch = run.launch};
  if (run.isRepeat)
    options.mostSteps = kMostRepeatedSteps;
  else
    tick(file, run);
  run.steps = std::make_shared<std::atomic<uint64_t>>(0);
  run.work = startRun(engine, file, run.head().begin, std::move(options),
                      std::nullopt, done, run.steps);
}

void KeptRuns::tick(File &file, KeptRun &run) {
  run.ticking = engine.pool.defer(
      [this, &file, &run] {
        tick(file, run);
        onProgress(file);
      },
      kProgressPeriod);
}

void KeptRuns::finish(File &file, KeptRun &run, RunReport report) {
  if (run.isRepeat && report.ending == RunReport::Limit &&
      report.steps >= kMostRepeatedSteps)
    for (Finding &finding : report.findings)
      finding.message += ", which is all that it gets while you type; run the "
                         "function again for the rest";
  run.ticking = {};
  run.report = std::move(report);
  announce(file, &run);
}

void KeptRuns::announce(File &file, const KeptRun *ended) {
  onChange(file, ended);
  for (EventLoop::Task &task : std::exchange(files.at(&file).waiting, {}))
    whenRepeated(file, std::move(task));
}

void KeptRuns::whenRepeated(File &file, EventLoop::Task task) {
  follow(file);
  if (auto own = files.find(&file);
      own != files.end() &&
      llvm::any_of(own->second.runs, [](const KeptRun &run) {
        return run.isRepeat && !run.report;
      }))
    own->second.waiting.push_back(std::move(task));
  else
    task();
}

std::vector<const KeptRun *> KeptRuns::of(File &file) {
  follow(file);
  std::vector<const KeptRun *> present;
  if (auto own = files.find(&file); own != files.end())
    for (const KeptRun &run : own->second.runs)
      if (run.node && run.node->isLive)
        present.push_back(&run);
  return present;
}

std::vector<std::pair<const KeptRun *, const OpValues *>>
KeptRuns::opsOf(File &file) {
  std::vector<const KeptRun *> runs = of(file);
  llvm::DenseMap<const Node *, const KeptRun *> shown;
  for (const KeptRun *run : runs)
    shown[run->node.get()] = run;
  std::vector<std::pair<const KeptRun *, const OpValues *>> ops;
  for (const KeptRun *run : runs)
    for (const OpValues &op :
         run->report ? ArrayRef(run->report->ops) : ArrayRef<OpValues>())
      if (shown.try_emplace(file.document().nodeAt(op.range.begin), run)
              .first->second == run)
        ops.emplace_back(run, &op);
  return ops;
}

void KeptRuns::addFaults(File &file, std::vector<Diagnostic> &diagnostics) {
  size_t ofRules = diagnostics.size();
  for (const KeptRun *run : of(file)) {
    if (!run->report)
      continue;
    for (Diagnostic &fault : diagnosticsOf(*run->report)) {
      Finding &finding = fault.finding;
      for (size_t index = ofRules; index-- > 0;)
        if (const Finding &suspicion = diagnostics[index].finding;
            suspicion.code == finding.code &&
            finding.range.contains(suspicion.range)) {
          diagnostics.erase(diagnostics.begin() + index);
          --ofRules;
        }
      finding.note(run->head(), "in the run of " + callText(*run->report));
      diagnostics.push_back(std::move(fault));
    }
    llvm::append_range(diagnostics, remarksOf(*run->report));
  }
}

} // namespace llvmlsp
