// Only a run needs these functions. It has no GPU to compile for, so it moves
// the kernels into their host's module.
#pragma once

#include "Target/TargetModel.h"

namespace llvmlsp {

/// Returns whether the module launches kernels, or holds code for a GPU that
/// the translator does not take.
bool needsGpuLowering(mlir::Operation *module);

/// Lowers a module or a `gpu.module` in place, and adds the passes that it runs
/// to `passes`. Returns why it has failed, or nothing.
std::string lowerForGpuRun(mlir::Operation *module, const TargetModel &targets,
                           llvm::SmallVectorImpl<std::string> &passes);

} // namespace llvmlsp
