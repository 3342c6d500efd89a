#pragma once

#include "Base/Basics.h"

#include "llvm/IR/Module.h"

namespace llvmlsp {

/// Takes what `module` needs from files of LLVM IR or bitcode, such as NVIDIA's
/// libdevice, as internal definitions.
llvm::Error linkLibraries(llvm::Module &module, ArrayRef<std::string> paths);

} // namespace llvmlsp
