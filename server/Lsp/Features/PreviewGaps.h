#pragma once

#include "Findings/Finding.h"
#include "Messages/Listing.h"

namespace llvmlsp {

/// Adds a comment for each omission, mapped to the code that is left out. In
/// LLVM IR the comment is where that code would be; in assembly, it is at the
/// top.
void markGaps(Listing &listing, ArrayRef<Finding> omissions, bool isAssembly);

} // namespace llvmlsp
