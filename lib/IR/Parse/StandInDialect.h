#pragma once

#include "Base/Basics.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

/// Takes the place of an op that we cannot read or verify. It has the op's
/// regions and successors, and those of its operands that are known.
constexpr llvm::StringLiteral kStandIn = "_standin.op";
/// `%a, %b = _standin.define %a, %b` is placed after the uses of values whose
/// types are not known, and gives each the type that its uses expect.
constexpr llvm::StringLiteral kStandInValues = "_standin.define";

void loadStandInDialect(mlir::MLIRContext &context);

inline bool isStandIn(mlir::Operation *op) {
  return op && op->getName().getStringRef().starts_with("_standin.");
}
bool holdsStandIn(mlir::Operation *op);

} // namespace llvmlsp
