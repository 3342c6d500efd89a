#pragma once

#include "lib/Source/Basics.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

/// Writes to whatever `path` names, be it a link, a pipe or a device, or to
/// stdout for "-".
llvm::Error writeFile(StringRef path, StringRef bytes);

} // namespace llvmlsp
