#pragma once

#include "Messages/Run.h"
#include "Run/Entry/Watches.h"
#include "Run/Machine/Machine.h"

namespace llvmlsp::run {

/// Notes what each written value is in a run, and which ops the run comes to.
class Observer {
public:
  Observer(const ReadyModule &ready, Machine &machine);

  /// These are as in `Host`.
  bool wantsToObserve(const llvm::Value &point) const;
  void observe(const llvm::Value &point, Datum value);

  /// Returns each value that was seen under its name, and each op that has not
  /// run with a count of 0.
  std::vector<OpValues> report() const;

private:
  /// The newest value of a watch's source. It is a copy, since a chain of
  /// `insertvalue` goes on to change its aggregate in place.
  struct Latest {
    HeldDatum value;
    /// The depth of the call that has made it. Nothing for a constant.
    std::optional<size_t> depth = {};
  };
  struct Rounds {
    Range name;
    Latest *source;
    uint64_t count = 0;
    /// The first ones, and then the last.
    std::vector<HeldDatum> values = {};
    /// A recursive call has replaced the source before it was noted.
    bool isLost = false;
  };
  struct Point {
    bool wasPassed = false;
    std::unique_ptr<Latest> latest;
    SmallVector<Rounds *, 1> rounds;
  };

  /// Returns null for a source that cannot be shown.
  Latest *latestOf(const llvm::Value &source);
  void note(Rounds &rounds) const;

  const ReadyModule &ready;
  Machine &machine;
  llvm::DenseMap<const llvm::Value *, Point> points;
  std::deque<Rounds> allRounds;
};

} // namespace llvmlsp::run
