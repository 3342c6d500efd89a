// Where in LLVM's code each written value can be seen, and each written op is
// known to run.
#pragma once

#include "Base/Basics.h"

#include "llvm/ADT/DenseMap.h"

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace llvmlsp {
struct ReadyModule;
} // namespace llvmlsp

namespace llvmlsp::run {

/// A *point* is a block's start, an argument, or the end of an instruction.
/// Returns the one that a run passes just before it starts `instruction`.
const llvm::Value &pointBefore(const llvm::Instruction &instruction);

/// Each time that a run passes `point`, a written value is what `source` is.
struct Watch {
  /// The written value's name.
  Range name;
  const llvm::Value *source, *point;
};

/// A value that has no certain counterpart gets no watch, and neither does a
/// constant, whose text says what it is.
std::vector<Watch> findWatches(const ReadyModule &ready);

/// Returns the ops that a run has certainly not come to, in the functions that
/// it has entered. What is within such an op is not listed again.
std::vector<Range>
findOpsNotRun(const ReadyModule &ready,
              function_ref<bool(const llvm::Value &point)> wasPassed);

} // namespace llvmlsp::run
