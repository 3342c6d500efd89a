#pragma once

#include "llvm/ADT/FunctionExtras.h"

#include <cstdint>
#include <string>

namespace llvmlsp {

/// Calls `then`, on another thread, when a process ends. It is never called for
/// a process that is not visible now, as that may be outside the container that
/// we run in.
void whenProcessEnds(int64_t id, llvm::unique_function<void()> then);

/// From now on, a child that this process forks does not outlive it.
void takeChildrenAlong();

/// Returns a path by which this program can be started again.
std::string ownExecutable(const char *argv0);

} // namespace llvmlsp
