// AMD's operations, by their names without `llvm.amdgcn.`.
#pragma once

#include "Run/Gpu/Warps.h"

namespace llvmlsp::run {

/// Each returns nothing for a function that it does not know.
Builtin findAmdOperation(const llvm::Function &declaration);

} // namespace llvmlsp::run
