#include "Cli/DiffRuns.h"

#include "Base/Printable.h"
#include "Cli/RunText.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

namespace json = llvm::json;

namespace {

/// One of the two modules, with its last run.
struct ComparedRun {
  std::unique_ptr<RunText> text;
  RunOptions options = {};
  RunReport report = {};

  void run(Workspace &workspace, RunOptions how) {
    options = std::move(how);
    report = text->run(workspace, options);
  }

  /// Runs this module on the inputs that `other` has had.
  void follow(Workspace &workspace, const ComparedRun &other,
              const RunOptions &given) {
    RunOptions same = withInputsOf(other.report, given);
    if (!text->defines(same.function))
      same.function = given.function;
    run(workspace, std::move(same));
    inheritMadeUp(report, other.report);
  }
};

llvm::Expected<std::unique_ptr<RunText>> textOf(ComparedInput input,
                                                const Settings &settings,
                                                std::optional<unsigned> level) {
  if (const auto *text = std::get_if<std::string>(&input.contents))
    return std::make_unique<RunText>(input.name, *text, settings, level);
  llvm::Expected<History> history =
      History::of(std::move(std::get<Log>(input.contents)));
  if (!history)
    return history.takeError();
  return RunText::ofDump(history->log, history->dumps, history->dumps.size(),
                         settings, level);
}

void runBoth(Workspace &workspace, ComparedRun &first, ComparedRun &second,
             const RunOptions &given) {
  first.run(workspace, given);
  // Only a module above the LLVM dialect tells which arguments are one memref.
  if (!first.report.signature) {
    second.run(workspace, given);
    if (second.report.signature)
      return first.follow(workspace, second, given);
    if (first.report.status.error ||
        (first.report.function == second.report.function &&
         describeMadeUp(first.report) == describeMadeUp(second.report)))
      return;
  }
  second.follow(workspace, first, given);
}

std::vector<std::string> caveatsOn(const ComparedRun &first,
                                   const ComparedRun &second,
                                   const RunComparison &comparison) {
  const RunReport &one = first.report, &other = second.report;
  std::vector<std::string> sentences;
  if (!one.function.empty() && !other.function.empty() &&
      one.function != other.function)
    sentences.push_back("@" + one.function + " is compared with @" +
                        other.function + ".");
  if (comparison.verdict == RunComparison::Alike)
    if (std::string blindSpot = describeBlindSpot(one); !blindSpot.empty())
      sentences.push_back(std::move(blindSpot));
  if (std::string madeUp = describeMadeUp(one); !madeUp.empty())
    sentences.push_back(std::move(madeUp));
  llvm::append_range(sentences,
                     describeLowerings({first.text->name, second.text->name},
                                       {one.lowering, other.lowering}));
  return sentences;
}

std::string titleOf(const RunComparison &comparison) {
  if (comparison.verdict == RunComparison::Alike)
    return "The runs behave alike";
  return (comparison.verdict == RunComparison::Differs
              ? "The runs differ in "
              : "The runs cannot be compared: ") +
         comparison.subject;
}

void printText(ArrayRef<ComparedRun> sides, const RunComparison &comparison) {
  llvm::raw_ostream &out = llvm::outs();
  bool differs = comparison.verdict == RunComparison::Differs;
  out << printable(titleOf(comparison)) << (differs ? ":\n" : ".\n");
  for (auto [side, answer] : llvm::zip(sides, comparison.answers))
    if (differs)
      out << printable("  " + side.text->name + ": " + answer) << '\n';
  for (auto [side, answer] : llvm::zip(sides, comparison.answers)) {
    side.text->printWriter(out, answer);
    printFindings(out, side.text->part(), side.report);
  }
  for (const std::string &caveat : caveatsOn(sides[0], sides[1], comparison))
    out << printable(caveat) << '\n';
}

void printJson(ArrayRef<ComparedRun> sides, const RunComparison &comparison) {
  json::Object all{{"status", comparison.verdictName()},
                   {"title", jsonText(titleOf(comparison))}};
  for (auto [key, side, answer] :
       llvm::zip(std::array{"left", "right"}, sides, comparison.answers))
    all[key] = side.text->toJSON(side.report, answer);
  llvm::outs() << llvm::formatv("{0:2}\n", json::Value(std::move(all)));
}

} // namespace

ExitStatus diffRuns(Workspace &workspace, std::array<ComparedInput, 2> inputs,
                    const DiffRunsRequest &request) {
  std::array<ComparedRun, 2> sides;
  for (auto [index, side, input] : llvm::enumerate(sides, inputs))
    if (llvm::Error error =
            textOf(std::move(input),
                   workspace.configurationFor(request.paths[index]).settings,
                   index == 1 ? request.level : std::nullopt)
                .moveInto(side.text))
      return complain(llvm::toString(std::move(error)));
  runBoth(workspace, sides[0], sides[1], request.options);
  RunComparison comparison =
      compareRuns(sides[0].report, sides[1].report, request.options.tolerance);
  for (auto [side, spot] : llvm::zip(sides, comparison.spots))
    side.text->trace(workspace, side.options, spot);
  (request.isJson ? printJson : printText)(sides, comparison);
  return statusOf(comparison.verdict);
}

} // namespace llvmlsp
