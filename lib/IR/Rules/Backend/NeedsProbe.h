// Which ops a backend is asked about.
#pragma once

#include "Target/Layout.h"

namespace llvmlsp {

bool mayCallTargetIntrinsic(mlir::Operation *op);

// These are false for what every backend can do, such as to add integers or to
// call with a few of them, and for what cannot be tried alone.
bool needsProbe(mlir::Operation *op, Layout &layout);
bool signatureNeedsProbe(mlir::LLVM::LLVMFuncOp function, Layout &layout);
bool needsProbe(mlir::LLVM::GlobalOp global);

} // namespace llvmlsp
