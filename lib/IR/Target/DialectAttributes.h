#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

// These return the names, with their dialects, that the dialects declare.

/// Returns the LLVM dialect's attributes for a module.
ArrayRef<StringRef> moduleAttributeNames();
/// Returns the attributes of NVVM and ROCDL for functions, arguments and
/// instructions.
ArrayRef<StringRef> gpuAttributeNames();

} // namespace llvmlsp
