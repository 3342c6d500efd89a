#pragma once

#include "Rules/Reporter.h"

namespace llvmlsp {

/// `feature-syntax`, for the lists in the item in hand that MLIR's parser
/// refuses. Overwrites a faulty entry of `text` with a sign and a blank name,
/// which the parser accepts and the other rules pass over. No offset moves.
void checkFeatureAttributeText(Reporter &reporter,
                               llvm::MutableArrayRef<char> text);

} // namespace llvmlsp
