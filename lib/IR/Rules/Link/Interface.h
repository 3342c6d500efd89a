#pragma once

#include "Rules/Rule.h"

namespace llvmlsp {

/// Returns nothing unless `op` is an `llvm.func` or an `llvm.mlir.global`.
std::optional<SymbolInterface> interfaceOf(RuleContext &context,
                                           mlir::Operation *op);

} // namespace llvmlsp
