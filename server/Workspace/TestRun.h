#pragma once

#include "Document/Document.h"
#include "Workspace/Engine.h"

namespace llvmlsp {

/// A test, which need not be open as a `File`. It refers to what it is given.
struct TestSource {
  TestSource(const Document &document, StringRef path,
             const Configuration &configuration)
      : document(document), path(path), configuration(configuration) {}
  TestSource(const File &file);

  const Document &document;
  /// It is empty if the test is nowhere on disk.
  StringRef path;
  const Configuration &configuration;
};

/// Returns the question that follows the `RUN:` lines of `test` as it is now.
TestQuery testQueryFor(TestSource test);

/// Returns the answer, or one in which a worker's death has skipped the test.
TestResult resultOf(Outcome<TestResult> outcome);

/// Returns the word for a verdict in JSON.
StringRef nameOfVerdict(RunLineResult::Verdict verdict);

/// One run of a test as it is now: first its `RUN:` lines, and then our rules
/// on what they have lowered. Destroy it when the file changes.
class TestRun {
public:
  /// `changed` runs on the loop, never at once, after each of those two steps.
  TestRun(Engine &engine, TestSource test, std::function<void()> changed,
          std::vector<ToolOutput> earlierOutputs = {});
  TestRun(const TestRun &) = delete;
  ~TestRun();

  /// Null until the lines have run.
  const TestResult *result() const { return lines ? &*lines : nullptr; }
  bool isComplete() const { return hasEnded; }
  /// Returns the failures so far, and each finding in the output on the op that
  /// it came from, in the order of the text.
  std::vector<Diagnostic> diagnostics() const;

private:
  void askForOrigins();
  void checkOutputs(ArrayRef<RunLineResult> results);
  void checkNextOutput();
  void collectFindings();

  Engine &engine;
  TestSource test;
  std::function<void()> changed;
  std::optional<TestResult> lines;
  /// The outputs that are still to be checked. The last is in `scratch`.
  std::vector<RunLineResult> outputs;
  std::unique_ptr<File> scratch;
  std::vector<Finding> findings;
  /// The ops of `outputs` have their locations in the test.
  bool hasOrigins = false;
  bool hasEnded = false;
  Pool::Ticket step;
};

} // namespace llvmlsp
