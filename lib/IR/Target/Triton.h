// The target of a Triton module, which Triton records outside the LLVM dialect.
#pragma once

#include "Target/Claims.h"
#include "Target/Subtarget.h"

namespace llvmlsp {

/// Returns the triple and CPU that a module's `ttg.target` stands for.
SmallVector<TargetClaim, 2> tritonClaimsOf(mlir::Operation *op);
/// Returns the default features for code in a Triton module.
std::string tritonFeaturesAround(mlir::Operation *op, StringRef cpu,
                                 const Subtarget &backend);

/// Whether `op` is in such a module, and the backend is one of Triton's.
bool isCompiledByTriton(mlir::Operation *op, const Subtarget &backend);

/// What a kernel is launched with.
struct TritonLaunch {
  int64_t warps;
  int64_t threadsPerWarp;
  /// How much shared memory, and how much of the launcher's global memory, each
  /// block needs.
  int64_t sharedBytes, scratchBytes;
};
/// `op` must be in a module of Triton's.
TritonLaunch tritonLaunchAround(mlir::Operation *op);

} // namespace llvmlsp
