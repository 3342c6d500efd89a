#pragma once

#include "Base/MlirVersion.h"
#include "CheckLines/Matching.h"

namespace llvmlsp {

/// What became of one `RUN:` line. Its ranges are in the test's text.
struct RunLineResult {
  enum Verdict : uint8_t { Passed, Failed, Skipped };

  Range range;
  /// The number of its first line, counted from 1.
  unsigned line = 0;
  Verdict verdict = Passed;
  /// Why it was skipped.
  std::string reason = {};
  /// The tools that ran, each once: the path of the project's tool, or a name
  /// such as "built-in mlir-opt 22".
  std::vector<std::string> tools = {};
  bool usesBuiltInTool = false;
  /// Why it failed. Each has the code `filecheck`.
  std::vector<Finding> failures = {};

  /// What its last FileCheck has read or, without one, what it has printed. If
  /// a tool has failed, this is what that tool has said.
  std::string output = {};
  /// That FileCheck's options, if it has run and its checks are the test's own.
  std::optional<FileCheckOptions> fileCheck = {};
  std::vector<CheckMatch> matches = {};
  /// What the last `mlir-opt` of the line has made of the test's text, if it
  /// has succeeded. For `TestQuery::PassLog`, it is the log.
  std::string lowered = {};

  void skip(std::string why) {
    verdict = Skipped;
    reason = std::move(why);
    failures.clear();
  }
};

/// What the project's tool has printed in a run that has succeeded in silence.
struct ToolOutput {
  /// A hash of its options and of its input, without the text of the comments
  /// that mean nothing to it.
  uint64_t key = 0;
  std::string text;
};

struct TestResult {
  std::vector<RunLineResult> lines;
  /// The test says `XFAIL: *`.
  bool mustFail = false;
  /// For `TestQuery::Update`: the edits, and what the user should know of them.
  std::vector<TextEdit> edits = {};
  std::vector<Note> remarks = {};

  /// The next query may take them as its `earlierOutputs`.
  std::vector<ToolOutput> toolOutputs = {};
  bool usesEarlierOutput = false;

  /// A test has passed only if each of its lines has.
  RunLineResult::Verdict verdict() const;
};

/// Follows the `RUN:` lines of a test. Its answer is not kept, since the tool
/// and other files may change.
struct TestQuery {
  using Answer = TestResult;

  enum Purpose : uint8_t {
    /// Every line runs as it is written.
    Verdict,
    /// The same, and the checks are then written anew.
    Update,
    /// Each op of `lowered` has the location of the test's op that it came
    /// from. Nothing is matched.
    Origins,
    /// `lowered` is a pass log, whose first dump is the input. Nothing is
    /// matched.
    PassLog,
  };

  /// What `%s` stands for. The worker may read the files in its folder.
  std::string path;
  std::string text;
  /// The project's `mlir-opt`, or empty for the built-in one.
  std::string tool = {};
  MlirVersion version = {};
  /// The value of `FILECHECK_OPTS`.
  std::string fileCheckOptions = {};
  Purpose purpose = Verdict;
  /// For `Update`: if it is given, only the checks of the functions that touch
  /// it are written.
  std::optional<Range> selection = {};
  /// These take the place of a run of the tool, so that an edit of a check need
  /// not wait for one. They are out of date if the tool has been rebuilt.
  std::vector<ToolOutput> earlierOutputs = {};
};

} // namespace llvmlsp
