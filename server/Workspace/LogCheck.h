#pragma once

#include "Log/FirstFindings.h"
#include "Workspace/Engine.h"

namespace llvmlsp {

/// Checks each state of a log's module as an edit of the one before, so that a
/// pass costs what it has changed.
class LogCheck {
public:
  /// A listener is given the diagnostics that no earlier dump has had, in
  /// offsets into the reader's text.
  using Listener =
      std::function<void(const LogReader &, std::vector<Diagnostic>)>;

  /// `found` and `ended` run on the loop, and never within a call to this
  /// class.
  LogCheck(Engine &engine, Listener found, std::function<void()> ended);
  LogCheck(const LogCheck &) = delete;
  ~LogCheck();

  /// Starts a check, and drops any that was under way.
  void start(std::function<Log()> open, Configuration configuration);
  bool isComplete() const { return hasEnded; }
  /// Why the check ended early, if it did.
  std::string failure;

private:
  void listOn();
  void readOn();
  void check();
  void collect(Offset begin, std::optional<Range> edited);

  Engine &engine;
  Listener found;
  std::function<void()> ended;
  std::unique_ptr<File> module;
  std::optional<LogReader> reader;
  /// The dumps are listed before they are checked, since a later dump may share
  /// in the blame.
  std::vector<Dump> dumps;
  FirstFindings firstFindings;
  /// The module's text is the reader's state, so a fragment is an edit of it.
  bool isInStep = false;
  bool hasTakenFragments = false;
  bool hasEnded = false;
  /// This expires with the next `start`.
  std::shared_ptr<const void> run;
  Pool::Ticket step;
};

} // namespace llvmlsp
