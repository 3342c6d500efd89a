// Many passes delete an op whose value is unused. A run has to execute that op
// too, to show its value and to find its fault.
#pragma once

namespace mlir {
class Operation;
} // namespace mlir

namespace llvmlsp {

/// Gives each unused number a user that no pass knows, and so none removes.
/// Returns whether there was any.
bool pinUnusedValues(mlir::Operation *root);
/// Removes those users, and the casts that a conversion has made for them.
void unpinValues(mlir::Operation *root);

} // namespace llvmlsp
