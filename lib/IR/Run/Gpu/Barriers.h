#pragma once

#include "Run/Gpu/Warps.h"

namespace llvmlsp::run {

/// One form of a block's barrier.
struct BarrierForm {
  enum Reduction : uint8_t { None, And, Or, Count };

  /// All the lanes of a warp must come to this very instruction. Without a
  /// count, every thread of the block must come, and none may have exited.
  bool isAligned = true;
  /// If this is false, the threads only arrive, and do not wait.
  bool waits = true;
  Reduction reduction = None;
  /// The indices of the arguments that the barrier has. Without an id, it is
  /// barrier 0.
  std::optional<unsigned> id = {}, count = {}, predicate = {};
};

Builtin blockBarrier(BarrierForm form);

} // namespace llvmlsp::run
