#pragma once

#include <cstdint>

namespace llvmlsp {

/// Limits the data of this process, within its hard limit. 0 lifts the limit.
void limitMemory(uint64_t bytes);

/// For a process that is about to allocate a great deal, and then to end: the
/// heap grows in large steps, and never shrinks.
void prepareForGrowth();

/// Call this after a large job, since glibc keeps freed memory until it is
/// asked.
void returnFreeMemory();

} // namespace llvmlsp
