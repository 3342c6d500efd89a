#pragma once

#include "Rules/Reporter.h"

namespace llvmlsp {

/// Reports `feature-syntax` for the lists in the current item that MLIR's
/// parser refuses. Overwrites a faulty entry of `text` with a sign and a blank
/// name, which the parser accepts and the other rules skip. No offset moves.
void checkFeatureAttributeText(Reporter &reporter,
                               llvm::MutableArrayRef<char> text);

} // namespace llvmlsp
