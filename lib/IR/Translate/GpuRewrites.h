// Rewrites the ops for a GPU that upstream's conversions to LLVM do not take as
// they are.
#pragma once

#include "Base/Target.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace llvmlsp {

/// `gpuModule` is alone in its module.
void rewriteDeviceOps(mlir::Operation *gpuModule, const Target &target);
void rewriteHostOps(mlir::Operation *module);

} // namespace llvmlsp
