#include "Base/Printable.h"
#include "Cli/Commands.h"
#include "Cli/ModuleInput.h"
#include "Cli/ProgressLine.h"
#include "Cli/RunFlags.h"
#include "Cli/RunSymptom.h"
#include "Lit/Reproducer.h"
#include "Platform/Files.h"
#include "Platform/Programs.h"
#include "Workspace/Reduction.h"
#include "Workspace/TestRun.h"

#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

namespace llvmlsp {

namespace cl = llvm::cl;

cl::SubCommand reduceCommand("reduce",
                             "Shrink a file to a small test of its fault");

namespace {

ModuleOptions
    options(reduceCommand,
            "The level at which LLVM fails, by default 2; or at which to run",
            "Keep a finding in this function, or run it");
cl::opt<std::string> code("code", cl::value_desc("CODE"),
                          cl::desc("Keep a finding of this rule"),
                          cl::sub(reduceCommand), cl::cat(optionCategory()));
cl::opt<std::string> program(
    "test", cl::value_desc("PROGRAM"),
    cl::desc("Keep a file only if this program exits with status 0 on it"),
    cl::sub(reduceCommand), cl::cat(optionCategory()));
cl::opt<bool> runs("run", cl::desc("Keep the fault at which a run stops"),
                   cl::sub(reduceCommand), cl::cat(optionCategory()));
cl::opt<std::string>
    through("through", cl::value_desc("COMMAND"),
            cl::desc("Keep a difference between a run of the file and one of "
                     "what this command prints when it is given the file"),
            cl::sub(reduceCommand), cl::cat(optionCategory()));
RunFlags flags(reduceCommand);
cl::opt<std::string> outputPath("o", cl::init("-"), cl::value_desc("OUT"),
                                cl::desc("Write here instead of to stdout"),
                                cl::sub(reduceCommand),
                                cl::cat(optionCategory()));

llvm::Expected<Symptom> testedSymptom(const File &file, ScratchFile &scratch) {
  llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(program);
  llvm::SmallString<256> path(found ? *found : program);
  if (llvm::sys::fs::make_absolute(path) || !llvm::sys::fs::can_execute(path))
    return llvm::createStringError("--test: '" + program +
                                   "' is not a program");
  if (llvm::Error error = scratch.create("mlir"))
    return error;
  auto run = [path, &scratch](StringRef text, uint64_t milliseconds) {
    if (llvm::Error error = writeFile(scratch.path, text))
      return ProgramResult{.failure = "has no input: " +
                                      llvm::toString(std::move(error))};
    return runProgram({.program = path.str().str(),
                       .arguments = {scratch.path.str().str()},
                       .milliseconds = milliseconds},
                      isInterrupted);
  };
  ProgramResult first = run(file.document().text(), /*milliseconds=*/0);
  if (first.ending != ProgramResult::Succeeded)
    return llvm::createStringError(
        "--test: '" + program + "' " +
        (first.ending == ProgramResult::NotStarted
             ? first.failure
             : "must give status 0 for the file as it is"));
  // A cut may make a loop endless.
  uint64_t limit = 10 * first.milliseconds + 1000;
  return Symptom{.kind = Symptom::Tested,
                 .program = path.str().str(),
                 .test = [run, limit](StringRef text) {
                   return run(text, limit).ending == ProgramResult::Succeeded;
                 }};
}

/// A crash goes before other errors, and those before warnings.
std::optional<Symptom> foundSymptom(const ModuleInput &input,
                                    Symptom::Kind kind, Severity mildest) {
  std::optional<Symptom> best;
  auto rankOf = [](const Symptom &each) {
    return std::pair(!each.isCrash(), severityOf(each.signature.code));
  };
  for (const auto &[finding, severity, pass] : input.file.diagnostics()) {
    Symptom symptom = {kind,
                       FindingSignature::of(finding.code, finding.message)};
    if ((code.empty() ? severityOf(finding.code) <= mildest
                      : spellingOf(finding.code) == code) &&
        (!input.symbol || input.symbol->range().contains(finding.range)) &&
        (!best || rankOf(symptom) < rankOf(*best)))
      best = symptom;
  }
  return best;
}

std::optional<Symptom> failureOfLlvm(Workspace &workspace, const File &file) {
  std::optional<TranslationScope> scope = wholeFile(file);
  for (bool isAssembly : {false, true}) {
    if (!scope)
      break;
    Output output = {isAssembly, options.levelOr(2)};
    scope->query.seeksCulprit = false;
    Outcome<Translated> outcome =
        workspace.await(scope->complete(file, output));
    bool hasDied = std::holds_alternative<Death>(outcome);
    std::optional<TranslateError> error =
        orRefusal(std::move(outcome)).status.error;
    if (error && error->reason == TranslateError::ReadsFile)
      llvm::WithColor::note(llvm::errs(), printable(file.name))
          << "The backend was not tried: " << error->message << ".\n";
    if (error && (hasDied || error->reason == TranslateError::Backend))
      return Symptom{Symptom::Untranslatable,
                     FindingSignature::of(Code::ToolchainCrash, error->message),
                     output};
  }
  return std::nullopt;
}

llvm::Expected<Symptom> runSymptom(Workspace &workspace, const File &file,
                                   ScratchFile &scratch) {
  Symptom symptom = {.output = {.optLevel = valueIfGiven(options.level)},
                     .runWords = flags.words()};
  if (llvm::Error error = flags.read(options.function).moveInto(symptom.run))
    return error;
  if (llvm::Error error =
          through.getNumOccurrences()
              ? findDifference(workspace, file, through, scratch, symptom)
              : findFault(workspace, file, symptom))
    return error;
  return symptom;
}

std::optional<Symptom> failureOfPass(Workspace &workspace,
                                     const ModuleInput &input) {
  if (!code.empty() || input.symbol ||
      !reproducerToRun(input.file.document().text()))
    return std::nullopt;
  TestResult result = resultOf(workspace.await(testQueryFor(input.file)));
  std::optional<Symptom> symptom = Symptom::ofReproducer(result);
  if (!symptom)
    llvm::WithColor::note(llvm::errs(), printable(input.file.name))
        << "Its pipeline is not reduced: " << printable(whyNoPassFails(result))
        << ".\n";
  return symptom;
}

std::optional<Symptom> findSymptom(Workspace &workspace,
                                   const ModuleInput &input) {
  if (std::optional<Symptom> symptom = failureOfPass(workspace, input))
    return symptom;
  if (std::optional<Symptom> symptom =
          foundSymptom(input, Symptom::Found, Severity::Error))
    return symptom;
  input.file.checkAsWhole(File::Timing::AtOnce);
  workspace.runUntil([&] { return input.file.isComplete(); });
  if (std::optional<Symptom> symptom =
          foundSymptom(input, Symptom::FoundInWhole, Severity::Error))
    return symptom;
  if (std::optional<Symptom> symptom =
          code.empty() ? failureOfLlvm(workspace, input.file) : std::nullopt)
    return symptom;
  return foundSymptom(input, Symptom::Found, Severity::Warning);
}

} // namespace

ExitStatus runReduce(Workspace &workspace) {
  if (code.getNumOccurrences() &&
      (program.getNumOccurrences() || !parseCode(code)))
    return complain(program.getNumOccurrences()
                        ? "give --code or --test, but not both"
                        : "--code: there is no rule '" + code + "'");
  bool keepsRun = runs || through.getNumOccurrences();
  if (keepsRun && (code.getNumOccurrences() || program.getNumOccurrences()))
    return complain("--run and --through do not go with --code or --test");
  if (!keepsRun && !flags.words().empty())
    return complain("--arg and the other options of a run go with --run or "
                    "--through");
  llvm::Expected<ModuleInput> input = ModuleInput::open(workspace, options);
  if (!input)
    return complain(llvm::toString(input.takeError()));
  File &file = input->file;
  workspace.runUntil([&] { return file.isComplete(); });

  ScratchFile scratch;
  std::optional<Symptom> symptom;
  if (!keepsRun && !program.getNumOccurrences())
    symptom = findSymptom(workspace, *input);
  else if (llvm::Error error = (keepsRun ? runSymptom(workspace, file, scratch)
                                         : testedSymptom(file, scratch))
                                   .moveInto(symptom))
    return complain(llvm::toString(std::move(error)));
  if (!symptom)
    return complain("'" + file.name + "' has " +
                    (code.empty() ? "no error, warning or crash to keep; name "
                                    "what to keep with --test or --run"
                                  : "no finding of '" + code + "'"));

  catchInterrupt();
  ProgressLine progress;
  Reduction reduction(workspace.engine, file, *symptom, [] {});
  workspace.runUntil([&, shown = 0U]() mutable {
    if (std::exchange(shown, reduction.trials) != reduction.trials)
      progress.show(
          llvm::formatv("{0} lines after {1} trials; Ctrl+C writes these",
                        StringRef(reduction.best()).count('\n'), shown));
    return reduction.isComplete() || isInterrupted();
  });
  progress.clear();

  std::string upstream = symptom->isCrash() && reduction.isComplete()
                             ? askUpstream(reduction.best(), *symptom,
                                           file.configuration().settings)
                             : "";
  if (!reduction.isComplete() || !upstream.empty())
    llvm::WithColor::note(llvm::errs(), printable(file.name))
        << (upstream.empty()
                ? "It was interrupted; this is the smallest so far."
                : upstream)
        << '\n';
  return writeOutput(outputPath, reduction.asTest(upstream));
}

} // namespace llvmlsp
