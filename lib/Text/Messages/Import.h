#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

struct Imported;

/// LLVM IR or bitcode as LLVM-dialect MLIR.
struct ImportQuery {
  using Answer = Imported;

  std::string bytes;
  /// Only the definitions that these bytes touch, with what they need.
  std::optional<Range> selection = {};
};

struct ImportMessage {
  std::string text;
  /// Both count from 1, and are 0 if unknown, as in bitcode.
  uint32_t line = 0;
  uint32_t column = 0;
};

struct Imported {
  std::string text = {};
  /// What the MLIR does not say that the input did, in the order of the input.
  std::vector<ImportMessage> warnings = {};
  std::optional<ImportMessage> error = {};
};

} // namespace llvmlsp
