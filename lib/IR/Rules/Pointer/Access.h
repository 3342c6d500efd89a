#pragma once

#include "Findings/PointerSummary.h"
#include "Rules/IntrinsicFacts.h"

#include "mlir/IR/Value.h"

namespace llvmlsp {

/// What an op other than a call to a function does through the pointer in
/// `operand`: `kReads`, `kWrites` and doubts.
Effects accessThrough(mlir::OpOperand &operand, IntrinsicFacts &intrinsics);

/// If the op puts `operand` itself into memory, the address. Else null.
mlir::Value destinationOf(mlir::OpOperand &operand, IntrinsicFacts &intrinsics);

/// Whether the op is a call, direct or not, to something other than an
/// intrinsic.
bool callsFunction(mlir::Operation *op);

} // namespace llvmlsp
