#pragma once

#include "Run/Machine/Builtin.h"

namespace llvmlsp::run {

/// Returns libdevice's function of this name after `__nv_`, if it has the types
/// of `declaration`. AMD's library has many of the same.
Builtin findLibdeviceFunction(StringRef name,
                              const llvm::Function &declaration);

} // namespace llvmlsp::run
