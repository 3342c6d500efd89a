// The one way to change the contents of a regular file.
#pragma once

#include "Base/Basics.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

/// Makes `text` the contents of a regular file, or of the one behind a link.
/// The file is created if there is none.
///
/// Its owner, permissions, ACL, extended attributes and hard links stay. A
/// failure or a signal leaves the old contents or the new, and no other file.
llvm::Error replaceFile(StringRef path, StringRef text);

/// Like `replaceFile`, but the file is left alone if it is read-only, or no
/// longer holds `before`.
llvm::Error rewriteFile(StringRef path, StringRef before, StringRef after);

} // namespace llvmlsp
