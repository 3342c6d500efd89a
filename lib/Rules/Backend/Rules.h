#pragma once

#include "lib/Rules/Rule.h"

namespace llvmlsp {

/// If `op` is a function, lists what a backend should be asked about it.
void collectProbes(RuleContext &context, mlir::Operation *op);
/// `feature-missing` for a call that is always inlined, which needs no backend.
void checkInlinedCallee(RuleContext &context, mlir::Operation *op);

/// Whether a fault in the function's features, reported elsewhere, may be the
/// reason that one is missing.
bool areFeaturesInDoubt(RuleContext &context, const ModuleTarget &target);

} // namespace llvmlsp
