#pragma once

#include "Base/Basics.h"

#include "mlir/IR/MLIRContext.h"

namespace llvmlsp {

/// The op that `name` is a slip for. Only its own dialect is searched, so that
/// the answer does not depend on which others happen to be loaded.
std::optional<std::string> nearestOp(StringRef name,
                                     mlir::MLIRContext &context);

} // namespace llvmlsp
