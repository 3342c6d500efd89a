// What a bisection has found, and the words for it.
#pragma once

#include "Behaviour/RunComparison.h"
#include "Log/History.h"

namespace llvmlsp {

/// A run of the module as it is after one dump.
struct DumpRun {
  unsigned dump = 0;
  std::string text = {};
  RunOptions options = {};
  /// The report's offsets are into `text`.
  RunReport report = {};
};

struct BisectionVerdict {
  struct Obstacle {
    unsigned dump;
    std::string reason;
  };

  std::shared_ptr<const History> history;
  /// The dump that the others are compared with. It has run without a fault.
  std::optional<DumpRun> reference = {};
  /// The number of the last dump that behaves as the reference does, or 0.
  unsigned lastAlike = 0;
  /// The first dump that faults or differs, and how it differs.
  std::optional<DumpRun> culprit = {};
  RunComparison comparison = {};
  /// The last dump of the culprit's program, if that is not the culprit itself.
  std::optional<DumpRun> last = {};
  /// The dumps that gave no answer. Each reason is the rest of a sentence.
  std::vector<Obstacle> skipped = {};
  /// The dumps that became the reference since they could not be compared with
  /// the one before.
  std::vector<Obstacle> breaks = {};
  /// The first dump is a test's input, which messages call dump 0.
  bool countsFromZero = false;
  /// An earlier program of the log has ended in dumps that were skipped.
  bool hasUnjudgedProgram = false;

  void startAnotherProgram();
  /// Returns the number by which a message names that dump.
  unsigned shownNumber(unsigned dump) const { return dump - countsFromZero; }
  /// Returns whether that dump is a whole module, headed as the first is.
  bool repeatsFirstPass(unsigned number) const;

  /// Returns `Differs` if there is a culprit, and `Alike` only if the last dump
  /// was judged and is linked to the first that can run.
  RunComparison::Verdict outcome() const;
  /// Returns the dumps whose changes may have made the culprit what it is.
  /// There are none if no earlier dump is known to be right.
  std::optional<History::Span> suspectDumps() const;
  /// Returns the passes that have made those changes.
  std::vector<std::string> suspects() const;

  /// Returns a sentence without a full stop.
  std::string title() const;
  /// Returns what differs and each dump's answer, a line for each.
  std::vector<std::string> answers() const;
  /// Returns sentences on how far the verdict holds.
  std::vector<std::string> caveats() const;

private:
  bool endsSkipped() const {
    return !skipped.empty() && skipped.back().dump > lastAlike;
  }
};

} // namespace llvmlsp
