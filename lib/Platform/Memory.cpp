#include "Platform/Memory.h"

#include <algorithm>
#include <malloc.h>
#include <sys/resource.h>

namespace llvmlsp {

void limitMemory(uint64_t bytes) {
#ifndef MLIR_LLVM_LSP_SANITIZED // Sanitizers map terabytes.
  rlimit limit = {};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur =
      bytes ? std::min<rlim_t>(bytes, limit.rlim_max) : limit.rlim_max;
  setrlimit(RLIMIT_DATA, &limit);
#endif
}

void returnFreeMemory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

} // namespace llvmlsp
