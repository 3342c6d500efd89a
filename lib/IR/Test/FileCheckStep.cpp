#include "Platform/BuiltInProgram.h"
#include "Test/Step.h"
#include "Translate/ProjectTool.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

/// Returns the failure that FileCheck's library tells only on stderr.
Finding failureOnStderr(const FileCheckOptions &options, StringRef checks,
                        StringRef output) {
  std::string printed =
      runBuiltIn(
          [&] { return matchChecks(options, checks, output).failures.empty(); },
          "", /*mergesStreams=*/false)
          .err;
  std::vector<Finding> errors =
      errorsIn(printed, checks, kStdin, /*elsewhere=*/{});
  if (errors.empty())
    return {
        Code::FileCheck,
        {},
        "FileCheck fails: " +
            StringRef(printed).split('\n').first.split("error: ").second.str()};
  return {Code::FileCheck, errors.front().range, errors.front().message};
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

  auto [failures, matches] = matchChecks(options, checks.bytes, output.bytes);
  for (Finding &failure : failures) {
    if (failure.message.empty())
      failure = failureOnStderr(options, checks.bytes, output.bytes);
    moveIntoTest(failure, checks);
  }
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
