#pragma once

#include "llvm/ADT/FunctionExtras.h"

#include <cstdint>
#include <string>

namespace llvmlsp {

/// Calls `then`, on another thread, when a process ends. Never for one that is
/// not to be seen now, as it may be outside the container that we run in.
void whenProcessEnds(int64_t id, llvm::unique_function<void()> then);

/// From now on, a child that this process forks does not outlive it.
void takeChildrenAlong();

/// A path by which this program can be started again.
std::string ownExecutable(const char *argv0);

} // namespace llvmlsp
