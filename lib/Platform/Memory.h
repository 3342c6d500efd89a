#pragma once

#include <cstdint>

namespace llvmlsp {

/// In a program's environment, this has glibc keep small free blocks at hand,
/// instead of merging them now and then.
constexpr const char *kAllocatorSettings =
    "GLIBC_TUNABLES=glibc.malloc.mxfast=0:glibc.malloc.tcache_count=256";

/// Limits the data of this process, within its hard limit. 0 lifts the limit.
void limitMemory(uint64_t bytes);

/// For a process that is about to allocate a great deal, and then to end: the
/// heap grows in large steps, and never shrinks.
void prepareForGrowth();

/// Call this after a large job, since glibc keeps freed memory until it is
/// asked.
void returnFreeMemory();

} // namespace llvmlsp
