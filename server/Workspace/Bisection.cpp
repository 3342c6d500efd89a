#include "Workspace/Bisection.h"

#include "Log/Divergence.h"
#include "Workspace/Running.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

/// Returns whether the dump is of another program than those before it.
static bool startsAnotherProgram(ArrayRef<Dump> dumps, const Dump &dump) {
  return !dump.update.isFragment && !dump.update.hasPredecessor &&
         llvm::any_of(
             llvm::reverse(dumps.take_front(dump.number - 1)),
             [](const Dump &earlier) { return !earlier.update.isFragment; });
}

static bool isSameSignature(const std::optional<RunSignature> &one,
                            const RunSignature &other) {
  return one && one->parameters == other.parameters &&
         one->results == other.results;
}

Bisection::Bisection(Engine &engine, std::shared_ptr<const History> history,
                     Settings settings, RunOptions wanted,
                     std::optional<unsigned> level,
                     std::function<void()> advanced)
    : verdict{history}, engine(engine), settings(std::move(settings)),
      level(level), advanced(std::move(advanced)), given(std::move(wanted)),
      reader(history->log) {
  options = given;
  step = engine.pool.defer([this] {
    ArrayRef<Dump> dumps = verdict.history->dumps;
    if (!given.function.empty() || !dumps.front().update.isFragment)
      return advance();
    const Dump *whole = llvm::find_if(
        dumps, [](const Dump &dump) { return !dump.update.isFragment; });
    chooseFunctionAt(whole == dumps.end() ? dumps.size() : whole->number);
  });
}

/// While a log has shown only some functions, a helper may be the only one. So
/// the choice is made in a dump that has them all, or else in the last.
void Bisection::chooseFunctionAt(unsigned number) {
  llvm::Expected<std::string> text = moduleAfter(*verdict.history, number);
  if (!text)
    return fail(text.takeError());
  RunOptions brief = given;
  brief.mostSteps = 1;
  step = startRun(
      engine, *text, settings, std::move(brief), std::nullopt,
      [this, number](const RunReport &report) {
        if (isRefused(report) && given.arguments.empty())
          return fail(llvm::createStringError(report.status.error->message));
        unsigned last = verdict.history->dumps.size();
        if (report.function.empty() && number != last)
          return chooseFunctionAt(last);
        options.function = report.function;
        advance();
      });
}

std::string Bisection::progressText() const {
  ArrayRef<Dump> dumps = verdict.history->dumps;
  return llvm::formatv("dump {0} of {1}, {2}", verdict.shownNumber(reached),
                       verdict.shownNumber(dumps.size()),
                       dumps[reached - 1].header.pass);
}

/// The log alone does not separate two compilations that share a function's
/// name. But no pipeline goes back from the LLVM dialect to its own first pass.
bool Bisection::isOfAnotherProgram(const DumpRun &run) const {
  ArrayRef<Dump> dumps = verdict.history->dumps;
  return startsAnotherProgram(dumps, dumps[run.dump - 1]) ||
         (hasReachedLlvm && !run.report.lowering.empty() &&
          verdict.repeatsFirstPass(run.dump));
}

void Bisection::advance() {
  while (!trials.empty() && trials.front().hasReport && !verdict.culprit) {
    Trial &trial = trials.front();
    if (trial.run.dump != programStart && isOfAnotherProgram(trial.run)) {
      programStart = trial.run.dump;
      verdict.startAnotherProgram();
      options = given;
      ++edition;
    }
    if (trial.edition != edition) {
      start(trial);
      break;
    }
    if (!trial.run.report.status.error)
      hasReachedLlvm = trial.run.report.lowering.empty();
    judge(std::move(trial.run));
    trials.pop_front();
  }
  if (verdict.culprit)
    return runLastDump();
  if (llvm::Error error = startMore())
    return fail(std::move(error));
  if (trials.empty())
    return finish();
  reached = trials.front().run.dump;
  advanced();
}

/// Runs dumps ahead of need, once it is known which inputs they take.
llvm::Error Bisection::startMore() {
  ArrayRef<Dump> dumps = verdict.history->dumps;
  size_t most = verdict.reference ? engine.pool.size() + 1 : 1;
  while (trials.size() < most && reader.dump().number < dumps.size()) {
    if (llvm::Error error = reader.readUpTo(reader.dump().number + 1))
      return error;
    if (const Dump &dump = reader.dump(); dump.update.isChanged)
      start(trials.emplace_back(DumpRun{dump.number, reader.state().text()}));
  }
  return llvm::Error::success();
}

void Bisection::start(Trial &trial) {
  trial.edition = edition;
  trial.hasReport = false;
  trial.run.options = options;
  trial.ticket = startRun(engine, trial.run.text, settings, options, level,
                          [this, &trial](RunReport report) {
                            trial.run.report = std::move(report);
                            trial.hasReport = true;
                            advance();
                          });
}

void Bisection::judge(DumpRun run) {
  const RunReport &report = run.report;
  if (verdict.history->dumps[run.dump - 1].header.hasFailed)
    return skip(run.dump, "is what a failed pass has left");
  if (!endsWell(report) &&
      (report.status.error || report.ending != RunReport::Fault))
    return skip(run.dump, describeEnding(report));
  if (!verdict.reference) {
    if (endsWell(report))
      return adopt(std::move(run));
    verdict.culprit = std::move(run);
    return;
  }

  RunComparison comparison =
      compareRuns(verdict.reference->report, report, given.tolerance);
  if (comparison.verdict == RunComparison::Differs) {
    verdict.comparison = std::move(comparison);
    verdict.culprit = std::move(run);
  } else if (comparison.hasOtherInterface && endsWell(report)) {
    verdict.breaks.push_back({run.dump, comparison.subject});
    inheritMadeUp(run.report, verdict.reference->report);
    adopt(std::move(run));
  } else if (comparison.verdict == RunComparison::CannotTell) {
    skip(run.dump, llvm::formatv("cannot be compared with dump {0}: {1}",
                                 verdict.shownNumber(verdict.reference->dump),
                                 comparison.subject));
  } else {
    verdict.lastAlike = run.dump;
    // The lowered code has the layouts of the last types that were written.
    if (report.signature &&
        !isSameSignature(options.signature, *report.signature)) {
      options.signature = report.signature;
      ++edition;
    }
  }
}

void Bisection::adopt(DumpRun reference) {
  options = withInputsOf(reference.report, given);
  // A pass that makes a loop endless should not cost minutes for each dump.
  constexpr uint64_t kMostSlowdown = 1000, kSpareSteps = 10'000'000;
  if (given.mostSteps == RunOptions().mostSteps)
    options.mostSteps = std::min(
        given.mostSteps, reference.report.steps * kMostSlowdown + kSpareSteps);
  ++edition;
  verdict.lastAlike = reference.dump;
  verdict.reference = std::move(reference);
}

void Bisection::skip(unsigned dump, std::string reason) {
  verdict.skipped.push_back({dump, std::move(reason)});
}

/// Finds out whether the difference lasts to the end of its program's dumps.
void Bisection::runLastDump() {
  trials.clear();
  ArrayRef<Dump> dumps = verdict.history->dumps;
  unsigned last = 0;
  for (const Dump &dump : dumps.drop_front(verdict.culprit->dump)) {
    if (startsAnotherProgram(dumps, dump))
      break;
    if (dump.update.isChanged && !dump.header.hasFailed)
      last = dump.number;
  }
  if (last == 0)
    return finish();
  llvm::Expected<std::string> text = moduleAfter(*verdict.history, last);
  if (!text)
    return fail(text.takeError());
  reached = last;
  verdict.last = DumpRun{last, std::move(*text),
                         withInputsOf(verdict.culprit->report, options)};
  step = startRun(engine, verdict.last->text, settings, verdict.last->options,
                  level, [this](RunReport report) {
                    verdict.last->report = std::move(report);
                    finish();
                  });
  advanced();
}

void Bisection::fail(llvm::Error error) {
  failure = llvm::toString(std::move(error));
  finish();
}

void Bisection::finish() {
  trials.clear();
  hasEnded = true;
  advanced();
}

} // namespace llvmlsp
