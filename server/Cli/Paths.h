#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// Returns the files that `paths` name, each once, in the order given. A folder
/// stands for the .mlir files under it, sorted, outside hidden and linked
/// folders. A folder that cannot be listed stands for itself, so reading it
/// fails in turn.
std::vector<std::string> expandPaths(ArrayRef<std::string> paths,
                                     function_ref<bool(StringRef)> isExcluded);

} // namespace llvmlsp
