#pragma once

#include "Translate/ReadyModule.h"

namespace llvmlsp::run {

/// MLIR lowers `math.expm1` to `exp(x) - 1` and `math.log1p` to `log(1 + x)`,
/// which have no correct digit for a small `x`. This makes each of them a call
/// that the interpreter computes as the op is defined.
void restorePrecisionNearZero(ReadyModule &ready);

} // namespace llvmlsp::run
