#pragma once

#include <cstdint>

namespace llvmlsp {

/// Limits the data of this process, within its hard limit. 0 lifts the limit.
void limitMemory(uint64_t bytes);

/// Call this after a large job, since the allocator keeps freed memory until it
/// is asked.
void returnFreeMemory();

} // namespace llvmlsp
