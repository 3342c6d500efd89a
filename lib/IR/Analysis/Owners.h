#pragma once

#include "Analysis/Slots.h"
#include "Findings/PointerSummary.h"

namespace llvmlsp {

/// Who is seen to keep the memory at `address` after its function returns. What
/// a call returns may be freed again, so `keepersOf` decides about that.
Owners ownersOf(mlir::Value address, Slots &slots,
                function_ref<Owners(mlir::Value result)> keepersOf);

} // namespace llvmlsp
