#pragma once

#include "lib/Rules/Pointer/Slots.h"

namespace llvmlsp {

/// Whether the memory at `address` is seen to outlive the call of its function.
/// What a call returns may be freed again, so `isPublished` decides about that.
bool outlivesCall(mlir::Value address, Slots &slots,
                  function_ref<bool(mlir::Value result)> isPublished);

} // namespace llvmlsp
