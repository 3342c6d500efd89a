// What LLVM 22 can do and newer versions of MLIR can say, but ours cannot. The
// dialect has no more than a translation.
#pragma once

#include "Base/Basics.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

/// A call of the intrinsic `name`, with the strings of `metadata` after its
/// operands.
constexpr llvm::StringLiteral kNewerIntrinsic = "_newer.intrinsic";
/// Marks the place of an op that cannot be expressed. It becomes a call of a
/// function that is named after `what` is missing.
constexpr llvm::StringLiteral kGap = "_newer.gap";

/// On a call: a list like a function's `passthrough`.
constexpr llvm::StringLiteral kNewerPassthrough = "_newer.passthrough";
constexpr llvm::StringLiteral kNewerFastMath = "_newer.fastmath";
/// On a parameter or a result: the name of LLVM's attribute follows this.
constexpr llvm::StringLiteral kNewerParameter = "_newer.parameter.";
/// On a call, since the translator shows no dialect its `arg_attrs`.
constexpr llvm::StringLiteral kNewerCallParameters = "_newer.parameters";
/// The kind of metadata follows this in the attribute's name.
constexpr llvm::StringLiteral kNewerMetadata = "_newer.metadata.";

void loadNewerDialect(mlir::MLIRContext &context);

} // namespace llvmlsp
