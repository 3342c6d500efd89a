#pragma once

#include "Parse/ParsedSlice.h"

namespace llvmlsp {

constexpr llvm::StringLiteral kLooseOpsName = "mlir-llvm-lsp.loose";

/// Moves ops out of the code that cannot be translated, into one function of
/// that name. What they use from elsewhere becomes its arguments. Returns the
/// `wanted` ops that it has moved.
SmallVector<mlir::Operation *>
gatherLooseOps(mlir::Operation *module,
               function_ref<bool(mlir::Operation *)> wanted);

} // namespace llvmlsp
