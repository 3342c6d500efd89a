#pragma once

#include "Rules/Pointer/Fields.h"

#include "mlir/IR/Value.h"

namespace llvmlsp {

using DerivedCallback = function_ref<void(mlir::Value, ArrayRef<int64_t> path)>;

/// Gives the values to which an op hands the pointer at `path` in `operand`.
/// False if the op does something other than to hand values on.
bool forEachDerived(mlir::OpOperand &operand, ArrayRef<int64_t> path,
                    DerivedCallback visit);

/// Whether the op's result is its first operand under another type or name.
bool isPointerCast(mlir::Operation *op);

} // namespace llvmlsp
