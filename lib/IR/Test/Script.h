#pragma once

#include "Lit/RunLine.h"
#include "Test/Step.h"

namespace llvmlsp {

/// Follows the `RUN:` lines of one test, in their order, without a shell.
class TestScript {
public:
  TestScript(const TestQuery &query, Toolchain &toolchain)
      : query(query), toolchain(toolchain), files(query) {}

  RunLineResult follow(const RunLine &written);

  ToolOutputs toolOutputs;

private:
  /// These return the failures, or as an error the reason to skip the line.
  using Failures = llvm::Expected<std::vector<Finding>>;
  Failures runAll(ArrayRef<ShellPipeline> pipelines);
  Failures runPipeline(const ShellPipeline &pipeline);
  /// `pipe` holds the command's input, and afterwards its output.
  Failures runCommand(const ShellCommand &command, TestData &pipe);

  llvm::Expected<TestProgram> programOf(const ShellCommand &command) const;

  const TestQuery &query;
  Toolchain &toolchain;
  TestFiles files;
  RunLineResult line;
  /// Why a failure of the line in hand would prove nothing, if there is a
  /// reason.
  std::string doubt;
};

} // namespace llvmlsp
