#pragma once

#include "Base/Target.h"

#include "llvm/IR/DataLayout.h"

namespace llvm {
class Module;
} // namespace llvm

namespace llvmlsp {

/// Returns the data layout of the target's backend, which must exist.
llvm::DataLayout dataLayoutOf(const Target &target);

/// Gives the module the target's triple and, unless it has a data layout of its
/// own, the target's.
void setTripleAndLayout(llvm::Module &module, const Target &target);

} // namespace llvmlsp
