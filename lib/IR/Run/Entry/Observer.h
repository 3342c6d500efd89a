#pragma once

#include "Messages/Run.h"
#include "Run/Entry/Watches.h"
#include "Run/Machine/Machine.h"

namespace llvmlsp::run {

/// Records each written value in a run, and which ops the run reaches. In each
/// launch of a kernel it follows one thread, and that thread's warp.
class Observer {
public:
  Observer(const Watches &watches, const LaunchOptions &options,
           Machine &machine);

  /// These two do what the functions of `Host` with the same names describe.
  bool wantsToObserve(const llvm::Value &point) const;
  void observe(const llvm::Value &point, Datum value);

  /// Returns each value that was seen under its name, and each op that has not
  /// run with a count of 0.
  std::vector<OpValues> report() const;

private:
  /// A thread that is followed. The host is a warp of no lanes.
  struct Lane {
    uint32_t index = 0, warpLength = 0;
    /// If this is false, the thread only shares its warp with the watched
    /// thread.
    bool isWatched = true;
  };
  /// The newest value of a source, for a watch at another point. It is a copy,
  /// since a chain of `insertvalue` goes on to change its aggregate in place.
  struct Latest {
    HeldDatum value;
    /// The depth of the call that has made the value. A constant has none.
    std::optional<size_t> depth = {};
  };
  struct Source {
    const Shape &shape;
    std::optional<Latest> constant = {};
    std::vector<std::optional<Latest>> lanes = {};
  };
  struct Rounds {
    Range name;
    const Shape &shape;
    /// The source is null if the value is that of its point.
    Source *source;
    uint64_t count = 0;
    /// The watched thread's first values, and then its last.
    std::vector<HeldDatum> values = {};
    /// The last value of each lane in `seenLanes`, one after another.
    std::vector<Cell> laneCells = {};
    uint64_t seenLanes = 0;
    /// A recursive call has replaced the source before it was noted.
    bool isLost = false;
  };
  struct Point {
    bool wasPassed = false;
    std::unique_ptr<Source> source;
    SmallVector<Rounds *, 1> rounds;
  };

  void add(const Watch &watch);
  /// Returns nothing for a thread that is not followed.
  std::optional<Lane> runningLane() const;
  void keep(Source &source, Lane lane, Datum value) const;
  void note(Rounds &rounds, Lane lane, Datum value) const;

  const Watches &watches;
  const LaunchOptions &options;
  Machine &machine;
  llvm::DenseMap<const llvm::Value *, Point> points;
  std::deque<Rounds> allRounds;
};

} // namespace llvmlsp::run
