// Takes one op out of its function, as LLVM IR that a backend can try alone.
#pragma once

#include "Rules/Memo.h"
#include "Rules/Rule.h"

namespace llvmlsp {

// Each of these gives null if what it makes is not valid LLVM IR. `op` is
// verified, and within `function`.

/// For asm and a target's intrinsics: constant operands stay constant, and the
/// others become arguments.
const Isolated *isolateOp(RuleContext &context, mlir::Operation *op,
                          mlir::Operation *function);
/// For any other op: its values go through memory, so that no calling
/// convention has a say.
const Isolated *isolateThroughMemory(RuleContext &context, mlir::Operation *op,
                                     mlir::Operation *function);
/// The function with an empty body.
const Isolated *isolateSignature(RuleContext &context,
                                 mlir::LLVM::LLVMFuncOp function);
/// One in the same place, that is likewise undefined, zero or something else.
const Isolated *isolateGlobal(RuleContext &context,
                              mlir::LLVM::GlobalOp global);

/// Whether the translator makes a constant of it.
bool isConstant(mlir::Value value);

/// For `RuleContext::assemble`.
const AsmReading *assembleAlone(RuleContext &context, mlir::Operation *op,
                                mlir::Operation *function);

} // namespace llvmlsp
