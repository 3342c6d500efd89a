// Where in LLVM's code each written value can be seen, and each written op is
// known to run. A *point* is a block's start, an argument, or the end of an
// instruction.
#pragma once

#include "Base/Basics.h"

#include "llvm/IR/ValueHandle.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace llvmlsp {
class ParsedSlice;
struct ReadyModule;
} // namespace llvmlsp

namespace llvmlsp::run {

/// Whenever a run passes `point`, a written value equals `source`. Either
/// handle is null once its value has been erased.
struct Watch {
  /// The written value's name.
  Range name;
  llvm::WeakTrackingVH source;
  llvm::WeakVH point;
};

struct Watches {
  /// The point that a run passes just before one of an op's instructions.
  struct Start {
    mlir::Operation *written;
    llvm::WeakVH point;
  };

  /// The module must be as it was translated. Afterwards instructions may be
  /// added, and inline assembly be replaced by code of any shape.
  explicit Watches(ReadyModule &ready);

  /// Returns the ops that a run has certainly not reached, in the functions
  /// that it has entered. What is within such an op is not listed again.
  std::vector<Range>
  findOpsNotRun(function_ref<bool(const llvm::Value &point)> wasPassed) const;

  /// A value that has no certain counterpart gets no watch, and neither does a
  /// constant, whose text says what it is.
  std::vector<Watch> values;
  std::vector<Start> starts;

private:
  const ParsedSlice *parsed;
};

} // namespace llvmlsp::run
