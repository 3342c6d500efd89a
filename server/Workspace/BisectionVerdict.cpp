#include "Workspace/BisectionVerdict.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using llvm::formatv;

namespace {

std::string numbersOf(const BisectionVerdict &verdict, History::Span span) {
  span = {verdict.shownNumber(span.first), verdict.shownNumber(span.last)};
  return span.first == span.last
             ? formatv("dump {0}", span.last).str()
             : formatv("dumps {0} to {1}", span.first, span.last).str();
}

/// Dumps that follow each other with one reason share a sentence.
void describeSkipped(const BisectionVerdict &verdict,
                     std::vector<std::string> &sentences) {
  constexpr size_t kMostSentences = 5;
  ArrayRef<BisectionVerdict::Obstacle> skipped = verdict.skipped;
  for (size_t count = 0; !skipped.empty() && count < kMostSentences; ++count) {
    auto same = skipped.take_while(
        [&](const auto &each) { return each.reason == skipped[0].reason; });
    sentences.push_back(
        same.size() == 1
            ? formatv("Dump {0} is skipped, since it {1}.",
                      verdict.shownNumber(same[0].dump), same[0].reason)
                  .str()
            : formatv("{0} dumps from {1} to {2} are skipped, since each {3}.",
                      same.size(), verdict.shownNumber(same[0].dump),
                      verdict.shownNumber(same.back().dump), same[0].reason)
                  .str());
    skipped = skipped.drop_front(same.size());
  }
  if (!skipped.empty())
    sentences.push_back(formatv("{0} more from dump {1} on are skipped.",
                                skipped.size(),
                                verdict.shownNumber(skipped[0].dump)));
}

bool hasFault(const RunReport &report) {
  return !report.status.error && report.ending == RunReport::Fault;
}

/// Returns the rest of a sentence about the last dump.
std::string describeLast(const BisectionVerdict &verdict) {
  const RunReport &culprit = verdict.culprit->report,
                  &last = verdict.last->report;
  if (hasFault(culprit) && hasFault(last) &&
      culprit.findings.front().code == last.findings.front().code)
    return "still has a fault of that kind";
  if (!endsWell(last))
    return describeEnding(last);
  if (!verdict.reference)
    return "has no fault";
  std::optional<double> tolerance = verdict.last->options.tolerance;
  RunComparison comparison =
      compareRuns(verdict.reference->report, last, tolerance);
  if (comparison.verdict == RunComparison::Alike)
    return formatv("behaves as dump {0} again, so a later pass hides this",
                   verdict.shownNumber(verdict.reference->dump));
  if (comparison.verdict == RunComparison::CannotTell)
    return "cannot be compared: " + comparison.subject;
  return compareRuns(culprit, last, tolerance).verdict == RunComparison::Alike
             ? "still gives that answer"
             : "differs too, but in another way";
}

} // namespace

void BisectionVerdict::startAnotherProgram() {
  hasUnjudgedProgram |= endsSkipped();
  reference.reset();
  lastAlike = 0;
}

bool BisectionVerdict::repeatsFirstPass(unsigned number) const {
  const Dump &dump = history->dumps[number - 1];
  return !dump.update.isFragment && dump.opening->isRepeatedBy(dump.header);
}

RunComparison::Verdict BisectionVerdict::outcome() const {
  if (culprit)
    return RunComparison::Differs;
  return reference && !endsSkipped() && breaks.empty() && !hasUnjudgedProgram
             ? RunComparison::Alike
             : RunComparison::CannotTell;
}

std::optional<History::Span> BisectionVerdict::suspectDumps() const {
  if (!culprit || !reference)
    return std::nullopt;
  History::Span span = {lastAlike + 1, culprit->dump};
  while (!history->dumps[span.first - 1].update.isChanged)
    ++span.first;
  return span;
}

std::vector<std::string> BisectionVerdict::suspects() const {
  std::optional<History::Span> span = suspectDumps();
  if (!span)
    return {};
  llvm::SetVector<StringRef> passes;
  for (unsigned number = span->first; number <= span->last; ++number) {
    const Dump &dump = history->dumps[number - 1];
    // The log does not show which pass has made code that is first seen.
    if (dump.update.isChanged && dump.suspects.empty())
      return {};
    passes.insert_range(dump.suspects);
  }
  return {passes.begin(), passes.end()};
}

std::string BisectionVerdict::title() const {
  if (!culprit && !reference)
    return "No dump can run";
  std::string function = "@" + (culprit ? culprit : reference)->report.function;
  if (outcome() == RunComparison::CannotTell)
    return "No pass is seen to change what " + function +
           " does, but not all can be judged";
  if (!culprit)
    return formatv(
        "No pass {0}changes what {1} does",
        !skipped.empty() && skipped.front().dump == 1
            ? formatv("after dump {0} ", shownNumber(reference->dump)).str()
            : "",
        function);
  // To miss what `--expect` asks for is a wrong answer, though the run fails.
  bool faults = hasFault(culprit->report) &&
                culprit->report.findings.front().code != Code::WrongResult;
  std::optional<History::Span> span = suspectDumps();
  if (!span)
    return formatv("{0} already {1} in dump {2}, the first that can run",
                   function, faults ? "faults" : "gives a wrong result",
                   shownNumber(culprit->dump));
  std::string passes = llvm::join(suspects(), " or ");
  return formatv("{0} {1} ({2})",
                 passes.empty() ? "A pass that the log does not show" : passes,
                 faults ? "makes " + function + " fault"
                        : "changes what " + function + " does",
                 numbersOf(*this, *span));
}

std::vector<std::string> BisectionVerdict::answers() const {
  if (!culprit)
    return {};
  if (!reference)
    return {"It " + describeEnding(culprit->report)};
  return {"The first difference is " + comparison.subject + ":",
          formatv("  dump {0}: {1}", shownNumber(reference->dump),
                  comparison.answers[0]),
          formatv("  dump {0}: {1}", shownNumber(culprit->dump),
                  comparison.answers[1])};
}

std::vector<std::string> BisectionVerdict::caveats() const {
  std::vector<std::string> sentences;
  if (last)
    sentences.push_back(formatv("The last changed dump, {0}, {1}.",
                                shownNumber(last->dump), describeLast(*this)));
  if (reference && culprit && repeatsFirstPass(culprit->dump))
    sentences.push_back(
        formatv("Dump {0} repeats the log's first pass. If it starts another "
                "compilation, give each its own log.",
                shownNumber(culprit->dump)));
  describeSkipped(*this, sentences);
  for (const auto &[dump, reason] : breaks)
    sentences.push_back(formatv("Dump {0} cannot be compared with those before "
                                "it, so later ones are compared with it: {1}.",
                                shownNumber(dump), reason));
  if (!reference && !culprit)
    return sentences;

  const DumpRun &first = reference ? *reference : *culprit;
  if (!culprit)
    if (std::string blindSpot = describeBlindSpot(first.report);
        !blindSpot.empty())
      sentences.push_back(std::move(blindSpot));
  if (std::string madeUp = describeMadeUp(first.report); !madeUp.empty())
    sentences.push_back(std::move(madeUp));
  auto nameOf = [this](const DumpRun &run) {
    return numbersOf(*this, {run.dump, run.dump});
  };
  bool isPair = reference && culprit;
  llvm::append_range(
      sentences,
      describeLowerings({nameOf(first), isPair ? nameOf(*culprit) : ""},
                        {first.report.lowering,
                         isPair ? StringRef(culprit->report.lowering) : ""}));
  return sentences;
}

} // namespace llvmlsp
