#pragma once

#include "Workspace/BisectionVerdict.h"
#include "Workspace/Engine.h"

#include <list>

namespace llvmlsp {

/// Finds, on the event loop, the first dump of a log that faults or behaves
/// differently from the first runnable one.
///
/// It runs every changed dump up to that one, since a later pass may hide a
/// difference, which would mislead a binary search.
class Bisection {
public:
  /// `advanced` runs on the loop after each dump and at the end. It never runs
  /// within the constructor, and must not destroy this object.
  Bisection(Engine &engine, std::shared_ptr<const History> history,
            Settings settings, RunOptions options,
            std::optional<unsigned> level, std::function<void()> advanced);
  Bisection(const Bisection &) = delete;

  bool isComplete() const { return hasEnded; }
  /// Returns a text such as `dump 3 of 20, cse`.
  std::string progressText() const;
  unsigned percentage() const {
    return reached * 100 / verdict.history->dumps.size();
  }

  BisectionVerdict verdict;
  /// Why there is no verdict, as when the log could not be read.
  std::string failure;

private:
  struct Trial {
    DumpRun run;
    /// The `edition` of the options with which the trial was started.
    unsigned edition = 0;
    bool hasReport = false;
    Pool::Ticket ticket = {};
  };

  void chooseFunctionAt(unsigned number);
  bool isOfAnotherProgram(const DumpRun &run) const;
  void advance();
  llvm::Error startMore();
  void start(Trial &trial);
  void judge(DumpRun run);
  void adopt(DumpRun reference);
  void skip(unsigned dump, std::string reason);
  void runLastDump();
  void fail(llvm::Error error);
  void finish();

  Engine &engine;
  const Settings settings;
  const std::optional<unsigned> level;
  std::function<void()> advanced;
  /// The user's options, and those that repeat the inputs of the reference.
  RunOptions given, options;
  /// Counts the changes of `options`.
  unsigned edition = 0;
  LogReader reader;
  /// The trials are in the order of the log, in which they are also judged.
  std::list<Trial> trials;
  /// The numbers of the first dump of this program, and of the one awaited.
  unsigned programStart = 1, reached = 1;
  /// The last dump that has run needed no lowering.
  bool hasReachedLlvm = false;
  bool hasEnded = false;
  Pool::Ticket step;
};

} // namespace llvmlsp
