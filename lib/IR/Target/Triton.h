// All that we know of Triton, which keeps its target outside the LLVM dialect.
#pragma once

#include "Target/Claims.h"
#include "Target/Subtarget.h"

namespace llvm {
class Module;
} // namespace llvm

namespace llvmlsp {

/// The triple and CPU that a module's `ttg.target` stands for.
SmallVector<TargetClaim, 2> tritonClaimsOf(mlir::Operation *op);
/// The features for code in such a module that is given none.
std::string tritonFeaturesAround(mlir::Operation *op, const Subtarget &backend);

/// Does to the translation of `source` what Triton does before it compiles one.
void finishAsTritonDoes(mlir::Operation *source, llvm::Module &module);

} // namespace llvmlsp
