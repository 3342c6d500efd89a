#pragma once

#include "Base/Basics.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

/// For a call of an intrinsic by a name that MLIR's translator refuses: the one
/// that LLVM's own reader would upgrade it to, if nothing else need change.
/// Otherwise empty. It forks, so it is only for a worker.
StringRef newNameOfIntrinsic(mlir::Operation *op);

void upgradeRenamedIntrinsics(mlir::Operation *root);

} // namespace llvmlsp
