#include "CheckLines/PlacedFailures.h"
#include "Messages/Wire.h"
#include "Platform/BuiltInProgram.h"
#include "Test/Step.h"
#include "Translate/ProjectTool.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

/// FileCheck's library tells some failures only on stderr, calls `exit` after
/// one of them, and can take any length of time. So it runs as a program.
llvm::Expected<Matching> matchInFork(const FileCheckOptions &options,
                                     StringRef checks, StringRef output) {
  auto main = [&] {
    std::string bytes;
    wire::write(bytes, matchAndPlaceFailures(options, checks, output));
    llvm::outs() << bytes;
    return true;
  };
  BuiltInResult ran = runBuiltIn(main, "", /*mergesStreams=*/false);
  StringRef bytes = ran.out;
  if (ran.ending != BuiltInResult::Succeeded &&
      ran.ending != BuiltInResult::Exited)
    return llvm::createStringError(
        "FileCheck crashes, or needs more time or memory than a worker has");
  Matching matching = ran.ending == BuiltInResult::Succeeded
                          ? wire::read<Matching>(bytes)
                          : Matching{{{Code::FileCheck}}};
  if (matching.failures.empty() || !matching.failures.front().message.empty())
    return matching;

  Finding &failure = matching.failures.front();
  std::vector<Finding> errors =
      errorsIn(ran.err, checks, kStdin, /*elsewhere=*/{});
  if (errors.empty())
    failure.message =
        "FileCheck fails: " +
        StringRef(ran.err).split('\n').first.split("error: ").second.str();
  else
    failure = {Code::FileCheck, errors.front().range, errors.front().message};
  return matching;
}

void moveIntoTest(Finding &failure, const TestData &checks) {
  if (failure.range.empty())
    return;
  if (checks.shiftToTest)
    return failure.shift(*checks.shiftToTest);
  size_t line =
      StringRef(checks.bytes).take_front(failure.range.begin).count('\n') + 1;
  failure.message =
      (checks.name + ":" + Twine(line) + ": " + failure.message).str();
  failure.range = {};
}

} // namespace

llvm::Expected<StepResult> runFileCheckStep(TestStep &step) {
  if (step.query.purpose == TestQuery::Origins ||
      step.query.purpose == TestQuery::PassLog)
    return StepResult();
  SmallVector<StringRef> standing;
  llvm::SplitString(step.query.fileCheckOptions, standing);
  std::vector<std::string> words(standing.begin(), standing.end());
  llvm::append_range(words, step.arguments);

  FileCheckOptions options;
  TestData checks, output;
  if (llvm::Error error = FileCheckOptions::parse(words).moveInto(options))
    return error;
  if (llvm::Error error = step.read(options.checkFile).moveInto(checks))
    return error;
  if (llvm::Error error = step.read(options.inputFile).moveInto(output))
    return error;

  Matching matching;
  if (llvm::Error error =
          matchInFork(options, checks.bytes, output.bytes).moveInto(matching))
    return error;
  auto &[failures, matches] = matching;
  for (Finding &failure : failures)
    moveIntoTest(failure, checks);
  step.line.output = std::move(output.bytes);
  step.line.fileCheck.reset();
  step.line.matches.clear();
  if (checks.shiftToTest) {
    step.line.fileCheck = std::move(options);
    for (auto [check, matched] : matches)
      step.line.matches.push_back(
          {check.shifted(*checks.shiftToTest), matched});
  }
  return StepResult{.ending = failures.empty() ? StepResult::Succeeded
                                               : StepResult::Failed,
                    .failures = std::move(failures)};
}

} // namespace llvmlsp
