#pragma once

#include "Messages/Translate.h"
#include "Translate/ReadyModule.h"

namespace llvmlsp {

class Toolchain;

/// Translates the query's slice, and hands the module to `use`, whose error
/// becomes the result's. The result has no listing.
Translated withReadyModule(TranslateQuery &query, Toolchain &toolchain,
                           function_ref<llvm::Error(ReadyModule &)> use);

} // namespace llvmlsp
