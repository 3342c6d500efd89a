// Finds two accesses of which one writes, and that nothing orders.
//
// Two writes of different values are a fault at once. A read that races gives
// unset bits, which are a fault only if the program relies on them. A read may
// be scheduled before the write that it races with. Such late writes are
// recorded, and their reads are tainted when the run is repeated.
#pragma once

#include "Run/Gpu/Order.h"
#include "Run/Machine/Machine.h"

namespace llvmlsp::run {

/// One side of a race. It can be sent to another fork of this process.
struct Party {
  Moment moment;
  /// The address of the access's `llvm::Instruction`.
  uint64_t instruction = 0;
};

/// A write that has turned out to race with a read before it.
struct LateWrite {
  uint32_t launch = 0;
  uint64_t address = 0;
  Party reader, writer;
  /// How many accesses the launch had made.
  uint64_t sequence = 0;
  /// The writer's `Past`, whose ticks are an entry of `LateWrites::pasts`.
  uint32_t pastTicks = 0, pastBlocks = 0;
};

struct LateWrites {
  std::vector<LateWrite> writes;
  std::vector<std::vector<uint32_t>> pasts;
};

/// What a run knows of late writes.
struct LateWriteLog {
  /// The late writes of the previous run, or null if this is the first.
  const LateWrites *known = nullptr;
  LateWrites found;
  /// How many late writes have been found for each pair of instructions.
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, uint32_t> counts;
  /// The last of the `pasts`, and the size of them all.
  Past lastPast;
  uint64_t pastBytes = 0;
};

/// Who is making an access.
struct Accessor {
  uint32_t thread = 0;
  Queue queue = Queue::Own;
  /// Two atomic or volatile accesses do not race.
  bool isAtomic = false;
};

/// The accesses of one launch.
class Races {
public:
  /// `nameOf` names the thread of a moment.
  Races(Machine &machine, const Order &order, uint32_t launch,
        std::function<std::string(Moment)> nameOf);

  /// These two do what the functions of `Concurrency` with the same names
  /// describe.
  Spot willRead(Spot spot, uint64_t size, Accessor accessor);
  void write(Spot spot, uint64_t size, Accessor accessor,
             function_ref<void()> write);

  uint64_t accessCount() const { return accesses; }

  /// Forgets the accesses to an object that starts a new life.
  void forget(const Object &object) { shadows.erase(&object); }

  const std::function<std::string(Moment)> nameOf;

private:
  struct Stamp {
    uint32_t block = 0;
    /// The tick is 0 if there is no access.
    uint32_t tick : 30 = 0;
    uint32_t isWrite : 1 = 0;
    uint32_t isAtomic : 1 = 0;
    uint32_t agent : 12 = 0;
    /// An index into `instructions`.
    uint32_t site : 20 = 0;

    Moment moment() const { return {block, agent, tick}; }
  };
  /// Bytes that have always been accessed together.
  struct Granule {
    /// The write that gave the bytes their value.
    Stamp origin;
    /// Two of the accesses since then: the first, and one far from it.
    std::array<Stamp, 2> others;
    /// The threads that may have written the same value again: a bit for each
    /// 32 threads of the origin's block, and the earliest of their ticks. A
    /// tick of 0 stands for anyone at all.
    uint32_t repeaters = 0, firstRepeat = ~0U;
  };
  static constexpr unsigned kPageShift = 10, kCoarsestShift = 4;
  struct Page {
    unsigned granuleShift = kCoarsestShift;
    std::vector<Granule> granules;
  };
  struct Shadow {
    uint64_t objectId = 0;
    llvm::DenseMap<uint64_t, Page> pages;
  };

  template <typename Visit>
  void forEachGranule(Spot spot, uint64_t size, Visit visit);
  Stamp stampOf(Accessor accessor, bool isWrite);
  bool races(const Stamp &earlier, Accessor accessor) const;
  void keep(Granule &granule, Stamp stamp, uint32_t thread) const;
  static void noteRepeat(Granule &granule, Stamp write);
  bool mayFollowRepeat(const Granule &granule, uint32_t thread) const;
  std::optional<Party> writerRacing(const Granule &granule,
                                    Accessor accessor) const;
  std::optional<Party> laterWriter(Spot spot, uint64_t size,
                                   const Stamp &read) const;
  void noteLateWrite(Spot spot, const Stamp &read, const Stamp &write);
  Party partyOf(const Stamp &stamp) const;
  Origin describe(Spot spot, const Party &own, StringRef verb,
                  const Party &writer) const;
  TaintId taintOf(Spot spot, const Party &own, StringRef verb,
                  const Party &writer);

  Machine &machine;
  const Order &order;
  const uint32_t launch;
  llvm::DenseMap<const Object *, Shadow> shadows;
  std::vector<const llvm::Value *> instructions;
  llvm::DenseMap<const llvm::Value *, uint32_t> sites;
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, TaintId> taints;
  /// The known late writes of this launch, by address.
  std::vector<const LateWrite *> lateWrites;
  const LateWrites *known;
  uint64_t accesses = 0;
  /// The copies that racing reads have been given. There are two, since an op
  /// may read twice before it uses either.
  std::array<Object *, 2> copies = {};
};

} // namespace llvmlsp::run
