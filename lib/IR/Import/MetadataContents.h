// Metadata comes back in other nodes and in another order, so it is compared by
// what can be reached from it.
#pragma once

#include "Base/Basics.h"

namespace llvm {
class MDNode;
class Module;
} // namespace llvm

namespace llvmlsp {

/// Whether `after` leads to every string and constant that `before` leads to,
/// outside debug information.
bool keepsContents(ArrayRef<const llvm::MDNode *> before,
                   ArrayRef<const llvm::MDNode *> after);

/// Whether the debug information of `after` has every name, kind of node and
/// kind of reference between nodes that `before` has, and as many records.
bool keepsDebugInfo(const llvm::Module &before, const llvm::Module &after);

} // namespace llvmlsp
