#pragma once

#include <string>

namespace llvmlsp {

inline bool isMlirBytecode(StringRef bytes) {
  return bytes.starts_with("ML\xEFR");
}

struct Conversion;

/// Text as bytecode, or bytecode as text. Locations and resources are kept.
struct ConversionQuery {
  using Answer = Conversion;

  std::string input;
  /// What the locations of ops that have none of their own will name.
  std::string path;
  bool toBytecode = false;
  /// If it is not empty, this `mlir-opt` prints the bytecode instead of our
  /// MLIR.
  std::string tool = {};
};

struct Conversion {
  std::string output;
  /// Empty on success. Bytecode that only the verifier refuses has output too.
  std::string error = {};
};

} // namespace llvmlsp
