// One command of a `RUN:` line, and the programs that can be one.
#pragma once

#include "Test/TestFiles.h"

namespace llvmlsp {

class Toolchain;

struct ToolOutputs {
  std::vector<ToolOutput> all;
  /// One of them is from the query, and not from a run.
  bool hasEarlier = false;
};

/// What a program of a `RUN:` line is given.
struct TestStep {
  const TestQuery &query;
  Toolchain &toolchain;
  TestFiles &files;
  /// The line's result so far.
  RunLineResult &line;
  /// What the project's tool has printed for the test so far.
  ToolOutputs &toolOutputs;
  /// With lit's names replaced.
  std::vector<std::string> arguments;
  TestData input;
  /// Its stderr goes where its stdout does.
  bool mergesStreams = false;

  /// Reads a file, or the input for `-`.
  llvm::Expected<TestData> read(StringRef path) const {
    return path == "-" ? input : files.read(path);
  }
};

struct StepResult {
  enum Ending : uint8_t { Succeeded, Failed, Crashed };

  Ending ending = Succeeded;
  TestData out = {};
  std::string err = {};
  /// Why it has not succeeded. One with an empty range belongs to the line.
  std::vector<Finding> failures = {};
  /// If it is not empty, the real program might have done otherwise, for this
  /// reason. A failure of the line then proves nothing.
  std::string doubt = {};

  static StepResult failure(const Twine &message) {
    return {.ending = Failed,
            .failures = {{Code::FileCheck, {}, message.str()}}};
  }
};

/// An error is the reason why the step cannot be followed.
using TestProgram = llvm::Expected<StepResult> (*)(TestStep &);

/// The project's tool if the query names one, and else the built-in `mlir-opt`.
llvm::Expected<StepResult> runOptStep(TestStep &step);
llvm::Expected<StepResult> runTranslateStep(TestStep &step);
llvm::Expected<StepResult> runFileCheckStep(TestStep &step);
/// Returns a small program such as `cat` or `split-file`, or null.
TestProgram findUtility(StringRef name);

} // namespace llvmlsp
