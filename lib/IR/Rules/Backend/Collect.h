#pragma once

#include "Rules/Rule.h"

namespace llvmlsp {

/// A function's probes are listed before the rules see its ops. A rule that
/// explains why one would fail calls this, so that the answer goes untold.
void withdrawProbe(RuleContext &context, mlir::Operation *op);

} // namespace llvmlsp
