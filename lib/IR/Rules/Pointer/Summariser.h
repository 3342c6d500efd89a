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

/// What the function's callers and its own promises need to know of it. Nothing
/// if there is none. `memory` is null for a declaration.
std::optional<PointerSummary> summarise(RuleContext &context,
                                        mlir::FunctionOpInterface function,
                                        MemoryModel *memory,
                                        std::vector<FoundHazard> hazards);

} // namespace llvmlsp
