// This dialect expresses what LLVM 22 supports and newer versions of MLIR can
// write, but MLIR 22 cannot. It has only a translation.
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
/// The prefix for an attribute of a parameter or a result. The name of LLVM's
/// attribute follows it.
constexpr llvm::StringLiteral kNewerParameter = "_newer.parameter.";
/// This holds a call's parameter attributes, since the translator does not show
/// `arg_attrs` to a dialect.
constexpr llvm::StringLiteral kNewerCallParameters = "_newer.parameters";
/// The kind of metadata follows this in the attribute's name.
constexpr llvm::StringLiteral kNewerMetadata = "_newer.metadata.";

void loadNewerDialect(mlir::MLIRContext &context);

} // namespace llvmlsp
