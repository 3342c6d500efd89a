// One launch of a kernel. Its blocks run one after another. A block's threads
// take turns in a fixed order, each until it has to wait.
#pragma once

#include "Run/Gpu/Convergence.h"
#include "Run/Gpu/Geometry.h"
#include "Run/Gpu/Races.h"
#include "Run/Gpu/Thread.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace llvmlsp::run {

/// What a run knows of the GPU, from launch to launch.
struct Launches {
  Device device;
  uint32_t count = 0;
  std::optional<KernelLaunch> first;
  /// The variables in shared memory. All those that have no size of their own
  /// are one object.
  llvm::MapVector<const llvm::GlobalVariable *, Object *> variables;
  Object *dynamic = nullptr;
};

class Grid final : Concurrency {
public:
  /// Runs a kernel to its end. `result` gets what its last thread returns.
  static void launch(Machine &machine, const llvm::Function &kernel,
                     const KernelLaunch &shape, ArrayRef<Datum> arguments,
                     Datum result);
  /// Returns null outside a kernel.
  static Grid *running(Machine &machine) {
    return static_cast<Grid *>(machine.concurrency);
  }
  /// Returns the running grid. Outside a kernel, it ends the run.
  static Grid &of(Machine &machine);

  Machine &machine;
  const KernelLaunch shape;
  const Device device;
  Order order;

  /// These are about the thread that is running.
  Thread &thread() const { return *current; }
  Coordinates threadPlace() const {
    return placeAt(current->index, shape.block);
  }
  Coordinates blockPlace() const { return placeAt(block, shape.grid); }
  uint32_t lane() const { return current->index % device.warpSize; }
  /// The last warp of a block may be short.
  llvm::MutableArrayRef<Thread> warp() { return warpOf(*current); }
  std::string nameOfThread() const override { return nameOf(*current); }

  ArrayRef<Thread> threads() const { return all; }
  /// Returns the first thread of the block that has exited, or null.
  const Thread *firstExited() const { return exited; }
  std::string nameOf(const Thread &thread) const;
  /// Returns a note on where a thread that is not running has got to.
  Clue whereIs(const Thread &thread) const;

  /// Returns the block's one `State`, such as its barriers.
  template <typename State>
  State &blockState() {
    return blockStates.get<State>();
  }

  /// Returns the pointer for an address in shared memory, such as that in a
  /// descriptor.
  Cell sharedPointer(uint32_t address) const;
  bool isShared(Cell pointer) const;

  /// Makes another thread the running one, so that accesses and faults are
  /// attributed to it.
  void switchTo(Thread &thread);
  /// Lets the other threads have a turn, once the builtin has returned.
  void yield();
  /// Suspends the thread, once the builtin has returned. `isOver` is called as
  /// that thread, and may set the call's result.
  void waitUntil(std::string awaited, llvm::unique_function<bool()> isOver,
                 bool mayTimeOut = false);
  /// Suspends the thread until the other lanes have arrived, and then does the
  /// operation.
  void meet(const WarpOperation &operation, const BuiltinCall &call,
            uint64_t mask);

  /// The accesses that `work` makes are done at once, but are in flight until
  /// their group is awaited.
  void inBackground(Queue queue, function_ref<void()> work);
  /// Makes it a race to use a result of a `wgmma` before its group is awaited.
  /// The value may still be moved.
  void holdBack(Datum number);
  /// Does `Order::await` for the thread that is running.
  void await(Queue queue, size_t pending);

  /// The accesses that `work` makes are atomic, though their op is a call.
  void atomically(llvm::AtomicOrdering ordering, function_ref<void()> work);
  /// Like `atomically`, but with relaxed ordering. A thread that uses the
  /// call's result then yields, since a loop around the call may be waiting for
  /// another.
  void relaxed(const BuiltinCall &call, function_ref<void()> work);
  void fence(llvm::AtomicOrdering ordering);

private:
  using Warp = llvm::MutableArrayRef<Thread>;

  Grid(Machine &machine, const KernelLaunch &shape);

  void willEnd(Ending &ending) override;
  Object *blockVariable(const llvm::GlobalVariable &variable) override;
  Spot willRead(Spot spot, uint64_t size) override;
  void write(Spot spot, uint64_t size, function_ref<void()> write) override;
  llvm::AtomicOrdering ordering() const;

  void layOutSharedMemory();
  void beginBlock(const llvm::Function &kernel, ArrayRef<Datum> arguments,
                  Datum result);
  void leaveThread();
  Warp warpOf(const Thread &thread);
  void suspend(Thread::State state);
  void resume(Thread &thread);
  /// Each returns whether any thread has made progress.
  bool runRound();
  bool runWarp(Warp warp);
  bool timeOut();

  /// Returns the lanes that can do their operation now, or 0.
  uint64_t findMeeting(Warp warp, bool hasYielded);
  void holdMeeting(Warp warp, uint64_t lanes);
  [[noreturn]] void failForStandstill();

  Races races;
  Convergence convergence;
  States blockStates;
  uint32_t block = 0;
  std::vector<Thread> all;
  Thread *current = nullptr;
  const Thread *exited = nullptr;
  size_t liveCount = 0;
  /// How often threads have timed out since any wait was over.
  unsigned timeOuts = 0;
  /// The call stack of the function that has launched the kernel, which is kept
  /// here while a thread runs.
  CallStack hostStack;
  /// What has been released to each address.
  llvm::DenseMap<uint64_t, Signal> atomics;
  /// The addresses that the running block has released to.
  llvm::DenseSet<uint64_t> releasedTo;
  llvm::DenseMap<const llvm::Value *, TaintId> heldBack;
  /// The fault that ends the run once the other threads have had their turn.
  std::optional<Ending> delayed;
};

} // namespace llvmlsp::run
