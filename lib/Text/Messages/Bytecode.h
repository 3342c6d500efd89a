#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

inline bool isMlirBytecode(StringRef bytes) {
  return bytes.starts_with("ML\xEFR");
}

struct Conversion;

/// Asks to convert text to bytecode, or bytecode to text. Locations and
/// resources are kept.
struct ConversionQuery {
  using Answer = Conversion;

  std::string input;
  /// The file name in the locations of ops that have none of their own.
  std::string path;
  bool toBytecode = false;
  /// If it is not empty, this `mlir-opt` prints the bytecode instead of our
  /// MLIR.
  std::string tool = {};
};

struct Conversion {
  std::string output;
  /// The error is empty on success. Bytecode that only the verifier refuses has
  /// output too.
  std::string error = {};
};

} // namespace llvmlsp
