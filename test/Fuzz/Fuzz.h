#pragma once

#include "Base/Basics.h"

#include "llvm/Support/raw_ostream.h"

#include <cstdlib>
#include <source_location>

namespace llvmlsp {

/// Each fuzzer defines this.
void fuzz(StringRef input);

inline void
require(bool holds,
        std::source_location caller = std::source_location::current()) {
  if (holds)
    return;
  llvm::errs() << caller.file_name() << ':' << caller.line()
               << ": this does not hold\n";
  std::abort();
}

inline void
requireWithin(Range range, StringRef text,
              std::source_location caller = std::source_location::current()) {
  require(range.begin <= range.end && range.end <= text.size(), caller);
}

} // namespace llvmlsp

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  llvmlsp::fuzz({data, size});
  return 0;
}
