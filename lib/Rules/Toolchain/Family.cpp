#include "lib/Rules/Toolchain/Toolchain.h"

namespace llvmlsp {

const RuleFamily kToolchainRules = {.checkVerified = checkLeftoverOp};

} // namespace llvmlsp
