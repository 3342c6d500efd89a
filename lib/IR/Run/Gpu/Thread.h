#pragma once

#include "Run/Gpu/Order.h"
#include "Run/Machine/Machine.h"

#include "llvm/ADT/FunctionExtras.h"

namespace llvmlsp::run {

struct WarpOperation;

struct Thread {
  enum State : uint8_t {
    Ready,
    /// It waits for other lanes, to do `operation` with them.
    Meeting,
    /// It waits until `isOver` says so.
    Waiting,
    Exited,
    /// It has met a fault.
    Stopped,
  };

  /// Its number in its block.
  uint32_t index = 0;
  State state = Ready;
  /// The machine has this while the thread runs.
  CallStack stack;
  /// Where it goes on.
  const Step *next = nullptr;
  /// The instruction by which it has exited.
  const llvm::Instruction *end = nullptr;
  /// Where its accesses are made.
  Queue queue = Queue::Own;
  /// How they are ordered, if their instruction does not say.
  std::optional<llvm::AtomicOrdering> ordering;

  const WarpOperation *operation = nullptr;
  /// The lanes that it has named.
  uint64_t mask = 0;
  /// Those of the call at which it is suspended.
  SmallVector<Datum> arguments;
  Datum result;

  llvm::unique_function<bool()> isOver;
  /// Such as `barrier 1`.
  std::string awaited;
  /// It goes on all the same when no other thread can.
  bool mayTimeOut = false;

  /// What it has released by its last fence, and will acquire by its next.
  Signal fenced, observed;
  bool hasFenced = false;

  /// Returns the step at which it is suspended.
  const Step *step() const { return next - 1; }
  const llvm::Instruction *instruction() const {
    return step()->site->instruction;
  }
};

} // namespace llvmlsp::run
