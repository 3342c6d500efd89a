#pragma once

#include "Base/Basics.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

/// Changes a regular file, or the one behind a link, from `before` to `after`.
/// It is left alone if it is read-only, or no longer holds `before`.
///
/// Its owner, permissions and hard links stay. A failure or a signal leaves one
/// of the two texts, and no other file.
llvm::Error rewriteFile(StringRef path, StringRef before, StringRef after);

} // namespace llvmlsp
