// Takes one op out of its function, as LLVM IR that a backend can try alone.
#pragma once

#include "Rules/Memo.h"
#include "Rules/Rule.h"

namespace llvmlsp {

// Each of these returns null if what it makes is not valid LLVM IR. `op` is
// verified, and within `function`.

/// Isolates asm or a target's intrinsic. Constant operands stay constant, and
/// the others become arguments.
const Isolated *isolateOp(RuleContext &context, mlir::Operation *op,
                          mlir::Operation *function);
/// Isolates any other op. Its values go through memory, so that no calling
/// convention affects the result.
const Isolated *isolateThroughMemory(RuleContext &context, mlir::Operation *op,
                                     mlir::Operation *function);
/// Isolates the function with an empty body.
const Isolated *isolateSignature(RuleContext &context,
                                 mlir::LLVM::LLVMFuncOp function);
/// Isolates a global that has the same placement, and an initialiser of the
/// same kind: undefined, zero or other.
const Isolated *isolateGlobal(RuleContext &context,
                              mlir::LLVM::GlobalOp global);

/// Whether the translator turns the value into a constant.
bool isConstant(mlir::Value value);

/// This implements `RuleContext::assemble`.
const AsmReading *assembleAlone(RuleContext &context, mlir::Operation *op,
                                mlir::Operation *function);

} // namespace llvmlsp
