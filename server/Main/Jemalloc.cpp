// Puts jemalloc behind the two extensions of glibc's allocator that this
// program calls. A static link would otherwise bring in that allocator too.

#include <jemalloc/jemalloc.h>
#include <malloc.h>
#include <string>

extern "C" int malloc_trim(size_t) noexcept {
  mallctl("thread.tcache.flush", nullptr, nullptr, nullptr, 0);
  std::string purge = "arena." + std::to_string(MALLCTL_ARENAS_ALL) + ".purge";
  return mallctl(purge.c_str(), nullptr, nullptr, nullptr, 0) == 0;
}

/// Only LLVM's timers ask, and they are never on.
extern "C" struct mallinfo2 mallinfo2() noexcept { return {}; }
