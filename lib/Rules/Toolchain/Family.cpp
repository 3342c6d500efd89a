#include "lib/Rules/Toolchain/Toolchain.h"

namespace llvmlsp {

static void checkVerified(RuleContext &context, mlir::Operation *op) {
  checkLeftoverOp(context, op);
  checkElementType(context, op);
}

const RuleFamily kToolchainRules = {.checkVerified = checkVerified};

} // namespace llvmlsp
