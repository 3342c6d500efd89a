#pragma once

#include "Analysis/IntrinsicFacts.h"
#include "Findings/AsmReading.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

/// Returns zero if the op stands for no intrinsic.
llvm::Intrinsic::ID intrinsicOf(mlir::Operation *op);

/// What an asm statement's instructions do through its operands, as far as that
/// can be read.
using AsmReader = function_ref<std::vector<AsmAccess>(mlir::LLVM::InlineAsmOp)>;

/// Returns what an op other than a function call does through the pointer in
/// `operand`: `kReads`, `kWrites` and the `kMay...` effects.
Effects accessThrough(mlir::OpOperand &operand, IntrinsicFacts &intrinsics,
                      const AsmReader &readAsm);

/// If the op stores `operand` itself into memory, returns the address.
/// Otherwise returns null.
mlir::Value destinationOf(mlir::OpOperand &operand, IntrinsicFacts &intrinsics);

/// Whether the op is a call, direct or not, to something other than an
/// intrinsic.
bool callsFunction(mlir::Operation *op);

} // namespace llvmlsp
