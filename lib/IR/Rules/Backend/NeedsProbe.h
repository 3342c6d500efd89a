// Which ops a backend is asked about.
#pragma once

#include "Target/Layout.h"

namespace llvmlsp {

bool mayCallTargetIntrinsic(mlir::Operation *op);

// These return false for what every backend can do, such as adding integers or
// a call with a few integer arguments, and for what cannot be tried alone.
bool needsProbe(mlir::Operation *op, Layout &layout);
bool signatureNeedsProbe(mlir::LLVM::LLVMFuncOp function, Layout &layout);
bool needsProbe(mlir::LLVM::GlobalOp global);

} // namespace llvmlsp
