// Makes one module of a host and its kernels, in which a launch is a call.
#pragma once

#include "Base/Basics.h"

namespace mlir {
class ModuleOp;
} // namespace mlir

namespace llvmlsp {

/// The library of a run defines these. The first takes the kernel, the three
/// sizes of the grid, of a block and of a cluster, the bytes of dynamic shared
/// memory, and then the kernel's arguments.
constexpr StringRef kLaunchName = "mlir_llvm_lsp.launch",
                    kBinaryLaunchName = "mlir_llvm_lsp.launch_binary";

/// The host and its `gpu.module`s must be in the LLVM dialect. The kernels'
/// symbols get internal linkage, and a new name if theirs is taken.
void joinKernelsToHost(mlir::ModuleOp host);

} // namespace llvmlsp
