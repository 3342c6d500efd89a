#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

// These return the names, with their dialects, that the dialects declare.

/// Those that the LLVM dialect has for a module.
ArrayRef<StringRef> moduleAttributeNames();
/// Those of NVVM and ROCDL, for functions, arguments and instructions.
ArrayRef<StringRef> gpuAttributeNames();

} // namespace llvmlsp
