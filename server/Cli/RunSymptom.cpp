#include "Cli/RunSymptom.h"

#include "Cli/RunText.h"
#include "Platform/Files.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

namespace llvmlsp {

using llvm::createStringError;

/// Confines the reduction to the function that has run, and to a multiple of
/// its steps, since a cut may make a loop endless.
static void confine(Symptom &symptom, const RunReport &report, uint64_t steps) {
  constexpr uint64_t kMostSlowdown = 10, kSpareSteps = 100'000;
  symptom.run.function = report.function;
  symptom.run.mostSteps =
      std::min(symptom.run.mostSteps, steps * kMostSlowdown + kSpareSteps);
  if (report.function != "main")
    symptom.runWords.push_back("--function=" + report.function);
  if (std::optional<unsigned> level = symptom.output.optLevel)
    symptom.runWords.push_back("-O" + std::to_string(*level));
}

static FindingSignature faultOf(const RunReport &report) {
  const Finding &fault = report.findings.front();
  return FindingSignature::of(fault.code, fault.message);
}

llvm::Error findFault(Workspace &workspace, const File &file,
                      Symptom &symptom) {
  RunReport report =
      RunText(file.name, file.document().text(), file.configuration().settings,
              symptom.output.optLevel)
          .run(workspace, symptom.run);
  if (report.status.error || report.ending != RunReport::Fault)
    return createStringError("'" + file.name + "' has no fault to keep: it " +
                             describeEnding(report));
  // Leaving out almost any op would give a wrong result too.
  if (report.findings.front().code == Code::WrongResult)
    return createStringError(
        "--expect describes the whole file's result, so it cannot judge a "
        "reduced file; name the faulty pass with --through");
  symptom.kind = Symptom::Faults;
  symptom.signature = faultOf(report);
  confine(symptom, report, report.steps);
  return llvm::Error::success();
}

llvm::Error findDifference(Workspace &workspace, const File &file,
                           StringRef command, ScratchFile &scratch,
                           Symptom &symptom) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(command, saver, words);
  if (words.empty())
    return createStringError("--through needs a command");
  symptom.command.assign(words.begin(), words.end());
  if (llvm::Error error = scratch.create("mlir"))
    return error;
  auto transform = [words = symptom.command, &scratch](StringRef text,
                                                       uint64_t milliseconds) {
    if (llvm::Error error = writeFile(scratch.path, text))
      return ProgramResult{.failure = "has no input: " +
                                      llvm::toString(std::move(error))};
    Command call = {.program = words.front(),
                    .arguments = {words.begin() + 1, words.end()},
                    .milliseconds = milliseconds};
    call.arguments.push_back(scratch.path.str().str());
    return runProgram(call, isInterrupted);
  };

  std::string text = file.document().text();
  ProgramResult changed = transform(text, /*milliseconds=*/0);
  if (changed.ending != ProgramResult::Succeeded)
    return createStringError("--through: '" + symptom.command.front() + "' " +
                             changed.failure);
  const Settings &settings = file.configuration().settings;
  RunReport before = RunText(file.name, text, settings, std::nullopt)
                         .run(workspace, symptom.run);
  if (!endsWell(before))
    return createStringError("'" + file.name + "' must run well, but it " +
                             describeEnding(before));
  RunReport after = RunText("", changed.out, settings, symptom.output.optLevel)
                        .run(workspace, withInputsOf(before, symptom.run));
  RunComparison comparison = compareRuns(before, after, symptom.run.tolerance);
  if (comparison.verdict != RunComparison::Differs)
    return createStringError(
        "there is no difference to keep: " +
        (comparison.verdict == RunComparison::Alike
             ? "the file and what the command makes of it behave alike"
             : comparison.subject));

  symptom.kind = Symptom::Differs;
  symptom.isFault = !endsWell(after);
  if (symptom.isFault)
    symptom.signature = faultOf(after);
  confine(symptom, before, std::max(before.steps, after.steps));
  symptom.transform = [transform, limit = 10 * changed.milliseconds + 1000](
                          StringRef text) -> std::optional<std::string> {
    ProgramResult result = transform(text, limit);
    if (result.ending != ProgramResult::Succeeded)
      return std::nullopt;
    return std::move(result.out);
  };
  return llvm::Error::success();
}

} // namespace llvmlsp
