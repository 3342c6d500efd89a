#pragma once

#include "lib/Parse/ParsedSlice.h"
#include "lib/Source/Settings.h"

namespace llvmlsp {

/// A module that is ready for the translator, and where its ops came from.
class Lowered {
public:
  Lowered(ParsedSlice &parsed, mlir::Operation *module,
          const Settings &settings);

  mlir::Operation *module() const { return result; }
  /// The written op that `op`, one of `module()`'s, came from.
  mlir::Operation *originOf(mlir::Operation *op) const { return op; }
  /// The value of `module()` that stands for a written one, or null.
  mlir::Value counterpartOf(mlir::Value written) const { return written; }

  /// What the reader of the LLVM IR should know about how it was made.
  std::vector<std::string> notes;

private:
  mlir::Operation *result;
};

} // namespace llvmlsp
