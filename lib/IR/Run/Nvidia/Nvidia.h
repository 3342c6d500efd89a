// NVIDIA's operations, by their names without `llvm.nvvm.`.
#pragma once

#include "Run/Gpu/Warps.h"

namespace llvmlsp::run {

/// Each returns nothing for a function that it does not know.
Builtin findNvidiaRegister(StringRef name);
Builtin findNvidiaBarrier(StringRef name);

Builtin findNvidiaOperation(const llvm::Function &declaration);

} // namespace llvmlsp::run
