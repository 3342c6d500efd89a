#include "Run/Counts/MemoryModel.h"

#include "llvm/ADT/Sequence.h"

namespace llvmlsp::run {

using namespace llvm;

constexpr unsigned kBankCount = 32, kBankBytes = 4;

MemoryModel MemoryModel::ofAmd(AMDGPU::IsaVersion chip) {
  if (chip.Major != 9)
    return {.isAmd = true};
  // gfx950 has more banks, and other phases.
  return {.knowsBanks = chip.Minor < 5,
          .unitBytes = chip.Minor < 4 ? 64U : 128U,
          .unitName = "cache line",
          .isAmd = true};
}

/// Only lanes of one phase can conflict. A phase has as many lanes as fill the
/// banks once.
static unsigned phaseOfLane(unsigned lane, unsigned width, bool isAmdRead) {
  // Lanes 0 to 3 go with 20 to 23, 4 to 7 with 16 to 19, and so on.
  if (isAmdRead && width == 16)
    return lane / 32 * 4 + (lane / 4 % 4 ^ lane / 16 % 2);
  return lane * std::max(width, kBankBytes) / (kBankCount * kBankBytes);
}

AccessCost MemoryModel::costInShared(ArrayRef<LaneAccess> lanes, unsigned width,
                                     bool isWrite) const {
  constexpr unsigned kMostPhases = 8;
  if (!knowsBanks)
    return {};
  std::array<SmallVector<uint64_t, kBankCount>, kMostPhases> phases;
  for (const LaneAccess &each : lanes)
    append_range(phases[phaseOfLane(each.lane, width, isAmd && !isWrite)],
                 seq(each.address / kBankBytes,
                     divideCeil(each.address + each.bytes, kBankBytes)));
  AccessCost cost;
  for (SmallVectorImpl<uint64_t> &words : phases) {
    // Lanes that use the same word share it.
    sort(words);
    words.erase(unique(words), words.end());
    std::array<uint64_t, kBankCount> loads = {};
    for (uint64_t word : words)
      ++loads[word % kBankCount];
    uint64_t ways = *max_element(loads);
    cost.actual += ways;
    cost.least += divideCeil(words.size(), kBankCount);
    cost.ways = std::max(cost.ways, ways);
  }
  return cost;
}

AccessCost MemoryModel::costInGlobal(ArrayRef<LaneAccess> lanes) const {
  if (!unitBytes)
    return {};
  SmallVector<LaneAccess, 64> sorted(lanes);
  std::ranges::sort(sorted, {}, &LaneAccess::address);
  uint64_t units = 0, bytes = 0, covered = 0;
  for (const LaneAccess &each : sorted) {
    uint64_t begin = std::max(each.address, covered),
             end = each.address + each.bytes;
    if (end <= begin)
      continue;
    bytes += end - begin;
    units += divideCeil(end, unitBytes) -
             std::max(begin / unitBytes, divideCeil(covered, unitBytes));
    covered = end;
  }
  return {units, divideCeil(bytes, unitBytes)};
}

} // namespace llvmlsp::run
