// The functions that nobody wrote, but that hold a written function's code:
// OpenMP's regions, a coroutine's parts, and specialised copies.
#pragma once

#include "Translate/Sources.h"

namespace llvm {
class Function;
} // namespace llvm

namespace llvmlsp {

/// Returns the name of the written function whose code this one holds, which is
/// usually its own. The module must have a `LineTable`'s made-up locations.
StringRef writtenNameOf(const llvm::Function &function, const Sources &sources);

/// Returns the function's header, or the op that it was outlined from. The
/// result is empty for a function from elsewhere, such as a linked library.
std::optional<Range> sourceOf(const llvm::Function &function,
                              const Sources &sources);

} // namespace llvmlsp
