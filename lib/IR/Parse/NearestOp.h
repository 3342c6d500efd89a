#pragma once

#include "Base/Basics.h"

#include "mlir/IR/MLIRContext.h"

namespace llvmlsp {

/// Returns the ops that `name` may be a typo of, as `nearestNames` does. Only
/// its own dialect is searched, so that the answer does not depend on which
/// others happen to be loaded.
SmallVector<StringRef> nearestOps(StringRef name, mlir::MLIRContext &context,
                                  function_ref<bool(StringRef)> fits = nullptr);

/// Returns an op's name without its dialect, and without the `intr.` or `mlir.`
/// that many of the LLVM dialect's ops have after it.
StringRef shortNameOfOp(StringRef name);

} // namespace llvmlsp
