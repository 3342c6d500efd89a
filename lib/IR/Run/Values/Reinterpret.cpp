#include "Run/Values/Reinterpret.h"

namespace llvmlsp::run {

using namespace llvm;

void reinterpret(Datum from, Datum to, Taints &taints, bool isBigEndian) {
  unsigned fromWidth = from.shape->lane().bits, toWidth = to.shape->lane().bits;
  if (fromWidth == toWidth)
    return to.copyFrom(from);
  // Returns the lane that is at `position`, counted from the lowest bits.
  auto laneAt = [&](Datum vector, uint64_t position) {
    return vector.lane(isBigEndian ? vector.shape->lanes() - 1 - position
                                   : position);
  };

  KnownBits all(from.width());
  for (uint64_t position : from.laneIndices())
    all.insertBits(taints.knownBitsOf(laneAt(from, position)),
                   position * fromWidth);
  for (uint64_t position : to.laneIndices()) {
    uint64_t low = position * toWidth, high = low + toWidth - 1;
    SmallVector<Datum> sources;
    for (uint64_t source : seq_inclusive(low / fromWidth, high / fromWidth))
      sources.push_back(laneAt(from, source));
    taints.assign(laneAt(to, position), all.extractBits(toWidth, low),
                  taints.worstOf(sources));
    if (TaintId taint = taints.worstOf(sources); taints.isPoison(taint))
      laneAt(to, position).spoil(taint);
  }
}

} // namespace llvmlsp::run
