#pragma once

#include "lib/Source/Basics.h"

namespace llvmlsp {

class Toolchain;

/// LLVM IR or bitcode as LLVM-dialect MLIR.
struct ImportQuery {
  std::string bytes;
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

Imported answer(const ImportQuery &query, Toolchain &toolchain);

} // namespace llvmlsp
