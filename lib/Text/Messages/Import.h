#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

struct Imported;

/// Asks to import LLVM IR or bitcode as LLVM-dialect MLIR.
struct ImportQuery {
  using Answer = Imported;

  std::string bytes;
  /// If this is set, only the definitions that these bytes touch are imported,
  /// with what they need.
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
  /// The losses that may change what the code does, in the order of the input.
  std::vector<ImportMessage> warnings = {};
  /// All the harmless losses, in one sentence. It is empty if there are none.
  std::string note = {};
  std::optional<ImportMessage> error = {};
};

} // namespace llvmlsp
