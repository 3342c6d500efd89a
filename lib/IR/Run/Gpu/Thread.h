#pragma once

#include "Run/Gpu/Order.h"
#include "Run/Machine/Machine.h"

#include "llvm/ADT/FunctionExtras.h"

namespace llvmlsp::run {

struct WarpOperation;

struct Thread {
  enum State : uint8_t {
    Ready,
    /// The thread waits for other lanes, to do `operation` with them.
    Meeting,
    /// The thread waits until `isOver` says so.
    Waiting,
    Exited,
    /// The thread has stopped at a fault.
    Stopped,
  };

  /// The thread's index in its block.
  uint32_t index = 0;
  State state = Ready;
  /// The machine holds this stack while the thread runs.
  CallStack stack;
  /// The step at which the thread resumes.
  const Step *next = nullptr;
  /// The instruction by which the thread has exited.
  const llvm::Instruction *end = nullptr;
  /// The queue on which the thread's accesses are made.
  Queue queue = Queue::Own;
  /// How the thread's accesses are ordered, if their instruction does not say.
  std::optional<llvm::AtomicOrdering> ordering;

  const WarpOperation *operation = nullptr;
  /// The lanes that the thread has named in the operation's mask.
  uint64_t mask = 0;
  /// The arguments and the result of the call at which the thread is suspended.
  SmallVector<Datum> arguments;
  Datum result;

  llvm::unique_function<bool()> isOver;
  /// What the thread waits for, such as `barrier 1`.
  std::string awaited;
  /// The thread resumes anyway when no other thread can run.
  bool mayTimeOut = false;

  /// What the thread has released by its last fence, and will acquire by its
  /// next.
  Signal fenced, observed;
  bool hasFenced = false;

  /// Returns the step at which the thread is suspended.
  const Step *step() const { return next - 1; }
  const llvm::Instruction *instruction() const {
    return step()->site->instruction;
  }
};

} // namespace llvmlsp::run
