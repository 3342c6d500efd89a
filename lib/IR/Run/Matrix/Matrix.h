// The instructions by which a warp multiplies and moves matrices.
#pragma once

#include "Run/Machine/Builtin.h"

namespace llvmlsp::run {

/// Knows both vendors' intrinsics, and the calls that stand for inline PTX.
/// Returns nothing for any other function.
Builtin findMatrixOperation(const llvm::Function &declaration);

} // namespace llvmlsp::run
