#include "Behaviour/RunComparison.h"

#include "Behaviour/PrintedText.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace llvmlsp {

namespace {

RunComparison cannotTell(const Twine &reason) {
  return {RunComparison::CannotTell, reason.str()};
}

RunComparison otherInterface(const Twine &reason) {
  RunComparison comparison = cannotTell(reason);
  comparison.hasOtherInterface = true;
  return comparison;
}

RunComparison endingsDiffer(const RunReport &first, const RunReport &second) {
  return {RunComparison::Differs,
          "how it ends",
          {describeEnding(first), describeEnding(second)}};
}

bool hasNoAnswer(const RunReport &report) {
  return report.status.error || report.ending == RunReport::Unsupported ||
         report.ending == RunReport::Limit;
}

bool leaks(const RunReport &report) {
  return llvm::any_of(report.findings, [](const Finding &finding) {
    return finding.code == Code::MemoryLeak;
  });
}

/// A fault in what a program leaves behind has not stopped it.
bool reachesItsEnd(const RunReport &report) {
  return endsWell(report) || !report.outputs.empty() || leaks(report);
}

/// Returning a number from `main` counts as exiting with that status.
std::optional<int64_t> exitStatusOf(const RunReport &report) {
  if (report.ending == RunReport::Exited)
    return report.exitStatus;
  if (int64_t status = 0; report.function == "main" &&
                          report.results.size() == 1 &&
                          llvm::to_integer(report.results.front(), status, 10))
    return status;
  return std::nullopt;
}

uint64_t countNotFinite(const Array &array) {
  if (!array.type.format)
    return 0;
  return llvm::count_if(llvm::seq(array.size()), [&](uint64_t element) {
    return array.stateAt(element) == Array::Number &&
           !llvm::APFloat(array.type.semantics(), array.at(element)).isFinite();
  });
}

RunComparison compareOutputs(const RunOutput &first, const RunOutput &second,
                             std::optional<double> tolerance) {
  const Array &one = first.contents, &other = second.contents;
  if (one.shape.size() == other.shape.size() && one.shape != other.shape)
    return {RunComparison::Differs,
            "the shape of " + first.name,
            {one.typeText(), other.typeText()}};
  // A lowering may hold a float as an integer, and may flatten a vector.
  if (one.size() != other.size() || one.type.bits != other.type.bits ||
      (one.type.format && other.type.format &&
       one.type.format != other.type.format))
    return otherInterface(first.name + " is " + one.typeText() +
                          " in the first, and " + other.typeText() +
                          " in the second");
  std::optional<uint64_t> element = firstDifference(one, other, tolerance);
  if (!element)
    return {};
  std::string index = one.indexText(*element);
  RunSpot spot = {first.name, *element};
  return {RunComparison::Differs,
          (index.empty() ? "" : "element " + index + " of ") + first.name,
          {one.textAt(*element), other.stateAt(*element) == Array::Number
                                     ? one.type.print(other.at(*element))
                                     : other.textAt(*element)},
          {spot, spot}};
}

/// Returns how each thing that the first run has left compares, in order.
std::vector<RunComparison> compareRemains(const RunReport &first,
                                          const RunReport &second,
                                          std::optional<double> tolerance) {
  std::vector<RunComparison> all = {comparePrinted(first, second, tolerance)};
  bool hasExited =
      first.ending == RunReport::Exited || second.ending == RunReport::Exited;
  bool pairsResults = first.results.size() == second.results.size();
  if (hasExited && exitStatusOf(first) != exitStatusOf(second))
    all.push_back(endingsDiffer(first, second));
  if (!hasExited && !pairsResults)
    all.push_back(otherInterface(
        llvm::formatv("the number of results goes from {0} to {1}",
                      first.results.size(), second.results.size())));
  for (const RunOutput &output : first.outputs) {
    if (!output.argument && !pairsResults)
      continue;
    auto same =
        std::ranges::find(second.outputs, output.name, &RunOutput::name);
    all.push_back(same == second.outputs.end()
                      ? otherInterface("only the first has " + output.name)
                      : compareOutputs(output, *same, tolerance));
  }
  if (second.ending == RunReport::Fault &&
      (endsWell(first) || (leaks(second) && !leaks(first))))
    all.push_back(endingsDiffer(first, second));
  if (first.standardError != second.standardError)
    all.push_back(cannotTell("they differ only on stderr, where an address or "
                             "a time cannot be told from a result"));
  return all;
}

} // namespace

RunComparison compareRuns(const RunReport &first, const RunReport &second,
                          std::optional<double> tolerance) {
  if (hasNoAnswer(first) || !reachesItsEnd(first))
    return cannotTell("the first " + describeEnding(first));
  if (hasNoAnswer(second))
    return cannotTell("the second " + describeEnding(second));
  if (first.inputs.size() != second.inputs.size())
    return otherInterface(
        llvm::formatv("the number of arguments goes from {0} to {1}",
                      first.inputs.size(), second.inputs.size()));
  if (!reachesItsEnd(second))
    return endingsDiffer(first, second);

  std::vector<RunComparison> all = compareRemains(first, second, tolerance);
  for (auto verdict : {RunComparison::Differs, RunComparison::CannotTell})
    if (auto found = std::ranges::find(all, verdict, &RunComparison::verdict);
        found != all.end())
      return std::move(*found);
  return {};
}

RunOptions withInputsOf(const RunReport &report, RunOptions options) {
  options.function = report.function;
  options.signature = report.signature;
  options.arguments.resize(report.inputs.size());
  for (auto [argument, input] : llvm::zip(options.arguments, report.inputs))
    argument.text = input.text;
  return options;
}

void inheritMadeUp(RunReport &report, const RunReport &earlier) {
  for (auto [input, source] : llvm::zip(report.inputs, earlier.inputs))
    input.isMadeUp |= source.isMadeUp;
}

bool endsWell(const RunReport &report) {
  return !report.status.error && (report.ending == RunReport::Returned ||
                                  report.ending == RunReport::Exited);
}

bool isRefused(const RunReport &report) {
  return report.status.error &&
         report.status.error->reason == TranslateError::Usage;
}

std::string describeBlindSpot(const RunReport &report) {
  if (report.ending == RunReport::Returned && report.standardOutput.empty() &&
      llvm::none_of(report.outputs, std::mem_fn(&RunOutput::isChanged)))
    return "@" + report.function +
           " prints nothing, returns nothing and changes no argument, so only "
           "a fault would have shown.";
  constexpr StringRef kAdvice =
      " NaN or infinite, which may hide a difference; try other arguments.";
  for (const RunOutput &output : report.outputs)
    if (uint64_t count = output.isChanged ? countNotFinite(output.contents) : 0)
      return (output.contents.shape.empty()
                  ? "The value of " + output.name + " is"
                  : llvm::formatv("Of the {0} elements of {1}, {2} {3}",
                                  output.contents.size(), output.name, count,
                                  count == 1 ? "is" : "are")
                        .str()) +
             kAdvice.str();
  if (llvm::any_of(report.printedParts, [](const PrintedPart &part) {
        return !std::isfinite(part.value);
      }))
    return "A printed value is" + kAdvice.str();
  return "";
}

std::string describeEnding(const RunReport &report) {
  if (report.status.error)
    return "cannot run: " + report.status.error->message;
  if (report.ending == RunReport::Returned)
    return "returns";
  if (report.ending == RunReport::Exited)
    return "exits with status " + std::to_string(report.exitStatus);
  const Finding &finding = report.findings.front();
  if (report.ending == RunReport::Fault)
    return ("faults: " + finding.message + " [" + spellingOf(finding.code) +
            "]")
        .str();
  return (report.ending == RunReport::Limit ? "meets a limit: "
                                            : "meets what is unsupported: ") +
         finding.message;
}

std::string describeMadeUp(const RunReport &report) {
  SmallVector<std::string> parts;
  for (auto [index, input] : llvm::enumerate(report.inputs))
    if (input.isMadeUp && !input.text.empty())
      parts.push_back((input.name.empty() ? "argument " + llvm::utostr(index)
                                          : input.name) +
                      " = " + input.text);
  return parts.empty() ? "" : "Made up: " + llvm::join(parts, ", ") + ".";
}

std::vector<std::string>
describeLowerings(const std::array<std::string, 2> &names,
                  std::array<StringRef, 2> pipelines) {
  if (!pipelines[0].empty() && pipelines[0] == pipelines[1])
    return {llvm::formatv("To run {0} and {1}, copies were lowered with {2}.",
                          names[0], names[1], pipelines[0])};
  std::vector<std::string> sentences;
  for (auto [name, pipeline] : llvm::zip(names, pipelines))
    if (!pipeline.empty())
      sentences.push_back(llvm::formatv(
          "To run {0}, a copy was lowered with {1}.", name, pipeline));
  return sentences;
}

} // namespace llvmlsp
