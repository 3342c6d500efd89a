#pragma once

#include "Parse/Source.h"
#include "Target/Claims.h"

namespace llvmlsp {

/// Returns the claim's string, or its `[...]` of strings, found through any
/// aliases.
Syntax syntaxOf(const TargetClaim &claim, const Source &source,
                mlir::Operation *op);

} // namespace llvmlsp
