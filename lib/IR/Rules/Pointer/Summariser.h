#pragma once

#include "Analysis/MemoryModel.h"

namespace llvmlsp {

/// A hazard that a rule has found, before its call has a place in the summary.
struct FoundHazard {
  mlir::CallOpInterface call;
  /// As `PointerUse::field`.
  uint32_t field;
  Hazard hazard;
};

} // namespace llvmlsp
