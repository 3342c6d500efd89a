#pragma once

#include "Messages/Explain.h"
#include "Translate/ReadyModule.h"

namespace llvmlsp {

/// Optimises the module, and fills in the steps and the fate of `result`.
llvm::Error tracePasses(ReadyModule &ready, const LlvmPassesQuery &query,
                        LlvmPasses &result);

} // namespace llvmlsp
