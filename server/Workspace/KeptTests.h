// The lit tests that an editor has open, which run again as they change.
#pragma once

#include "Workspace/File.h"
#include "Workspace/TestRun.h"

#include <map>

namespace llvmlsp {

/// A test is run while the project has a tool of its own, or while the user is
/// watching its output. Otherwise our MLIR may not be the one that it is for.
class KeptTests {
public:
  explicit KeptTests(Engine &engine) : engine(engine) {}

  /// Is called when a test's marks may have changed without an edit.
  std::function<void(File &)> onChange;

  void startWatching(File &file);
  void stopWatching(File &file);
  void forget(const File &file) { tests.erase(&file); }
  /// Runs the test again, if its text or its settings have changed.
  void follow(File &file);
  /// Runs the test again in any case, as when the tool has been rebuilt.
  void restart(File &file);

  /// Runs `task` once the lines of the present text have run, or at once if
  /// they are not to run. It is dropped with the file.
  void whenLinesHaveRun(File &file, EventLoop::Task task);
  /// Does the same, but also waits for our rules on the output.
  void whenComplete(File &file, EventLoop::Task task);
  /// Returns null unless the lines of the present text have run.
  const TestResult *resultFor(File &file);

  /// Adds the failures and the findings in the output, but for those that
  /// `diagnostics` has already. Until a run has replaced them, the marks that
  /// were added last move with the text, so that they do not blink at each key.
  void addMarks(File &file, std::vector<Diagnostic> &diagnostics);

private:
  struct Waiting {
    bool needsRules;
    EventLoop::Task task;
  };
  struct Kept {
    bool isWatched = false;
    /// What `run` is about.
    std::weak_ptr<const void> text;
    Configuration configuration;
    /// Null until `pause` has ended.
    std::unique_ptr<TestRun> run;
    Pool::Ticket pause;
    /// They are from the last run that has ended, and serve the next one.
    std::vector<ToolOutput> toolOutputs;
    /// Starts a run without them, once typing has paused.
    Pool::Ticket confirmation;
    std::vector<Waiting> waiting;
    /// The marks that were added last, and the text that they were in.
    std::vector<Diagnostic> marks;
    std::string markedText;
  };

  /// Returns the file's test after `follow`, or null if it is not to run.
  Kept *current(File &file);
  void launch(File &file, Kept &test);
  void wait(File &file, Waiting waiter);

  Engine &engine;
  std::map<const File *, Kept> tests;
};

} // namespace llvmlsp
