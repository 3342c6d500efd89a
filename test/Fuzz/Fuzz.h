#pragma once

#include "lib/Source/Basics.h"

#include <cstdlib>

namespace llvmlsp {

/// Each fuzzer defines this.
void fuzz(StringRef input);

inline void require(bool holds) {
  if (!holds)
    std::abort();
}

inline void requireWithin(Range range, StringRef text) {
  require(range.begin <= range.end && range.end <= text.size());
}

} // namespace llvmlsp

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  llvmlsp::fuzz({data, size});
  return 0;
}
