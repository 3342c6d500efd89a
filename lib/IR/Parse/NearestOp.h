#pragma once

#include "Base/Basics.h"

#include "mlir/IR/MLIRContext.h"

namespace llvmlsp {

/// Whether the parser's message says that it lacks an op, or the op's dialect.
bool isAboutUnknownOp(StringRef message);

/// The op that `name` is a slip for. Only its own dialect is searched, so that
/// the answer does not depend on which others happen to be loaded.
std::optional<std::string> nearestOp(StringRef name,
                                     mlir::MLIRContext &context);

} // namespace llvmlsp
