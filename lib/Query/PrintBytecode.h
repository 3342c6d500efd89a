#pragma once

#include "lib/Source/Basics.h"

namespace llvmlsp {

class Toolchain;

inline bool isMlirBytecode(StringRef bytes) {
  return bytes.starts_with("ML\xEFR");
}

/// MLIR bytecode as text, with its locations, whether or not it verifies.
struct PrintBytecodeQuery {
  std::string bytes;
};

struct PrintedBytecode {
  std::string text = {};
  std::optional<std::string> error = {};
};

PrintedBytecode answer(const PrintBytecodeQuery &query, Toolchain &toolchain);

} // namespace llvmlsp
