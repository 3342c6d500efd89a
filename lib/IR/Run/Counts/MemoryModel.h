// What a warp's access costs, by the models that the vendors document.
#pragma once

#include "Base/Basics.h"

#include "llvm/TargetParser/TargetParser.h"

namespace llvmlsp::run {

/// One lane's share of an access.
struct LaneAccess {
  unsigned lane = 0;
  uint64_t address = 0, bytes = 0;
};

/// How many passes or sectors an access takes, and the fewest that it could.
struct AccessCost {
  uint64_t actual = 0, least = 0;
  /// For shared memory: the largest number of words that one bank gives in one
  /// phase.
  uint64_t ways = 0;
};

struct MemoryModel {
  static MemoryModel ofNvidia() { return {true, 32, "sector"}; }
  static MemoryModel ofAmd(llvm::AMDGPU::IsaVersion chip);

  /// `width` is the instruction's bytes for each lane, and is at most 16.
  AccessCost costInShared(ArrayRef<LaneAccess> lanes, unsigned width,
                          bool isWrite) const;
  AccessCost costInGlobal(ArrayRef<LaneAccess> lanes) const;

  /// A cost is 0 where the model does not know it.
  bool knowsBanks = false;
  /// The size and the name of the unit in which global memory is fetched.
  unsigned unitBytes = 0;
  StringRef unitName = {};
  bool isAmd = false;
};

} // namespace llvmlsp::run
