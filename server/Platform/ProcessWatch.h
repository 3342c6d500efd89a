#pragma once

#include "llvm/ADT/FunctionExtras.h"

#include <cstdint>

namespace llvmlsp {

/// Calls `then`, on another thread, when a process ends. Never for one that is
/// not to be seen now, as it may be outside the container that we run in.
void whenProcessEnds(int64_t id, llvm::unique_function<void()> then);

} // namespace llvmlsp
