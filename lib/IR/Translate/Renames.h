#pragma once

#include "Base/Basics.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

/// Takes a call of an intrinsic by a name that MLIR's translator refuses.
/// Returns the name that LLVM's own reader would upgrade it to, if nothing else
/// need change, and otherwise an empty string. It forks, so it is only for a
/// worker.
StringRef newNameOfIntrinsic(mlir::Operation *op);

void upgradeRenamedIntrinsics(mlir::Operation *root);

} // namespace llvmlsp
