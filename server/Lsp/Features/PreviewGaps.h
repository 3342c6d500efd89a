#pragma once

#include "Findings/Finding.h"
#include "Messages/Listing.h"

namespace llvmlsp {

/// Adds a comment for each omission, mapped to the code that is left out. In
/// LLVM IR it stands where that code would; in assembly, at the top.
void markGaps(Listing &listing, ArrayRef<Finding> omissions, bool isAssembly);

} // namespace llvmlsp
