// Barriers, and the waits and hints that change no result.

#include "Run/Amd/Amd.h"
#include "Run/Gpu/Barriers.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// The block's barrier, when its signal and its wait are apart.
struct SplitBarrier {
  struct Use {
    size_t arrivedThreads = 0;
    Signal signal;
  };

  std::shared_ptr<Use> open;
  /// The key is a wave's first thread. The value is what the wave has signalled
  /// and not yet waited for.
  DenseMap<uint32_t, std::shared_ptr<Use>> signalled;
};

SplitBarrier &splitBarrierOf(const WarpCall &call) {
  if (call.arguments(call.firstLane())[0].signExtended() != -1)
    call.machine.unsupported("only the block's own barrier, -1, can be run");
  return call.grid.blockState<SplitBarrier>();
}

void signalBarrier(const WarpCall &call) {
  SplitBarrier &barrier = splitBarrierOf(call);
  if (!barrier.open ||
      barrier.open->arrivedThreads == call.grid.threads().size())
    barrier.open = std::make_shared<SplitBarrier::Use>();
  if (!barrier.signalled.try_emplace(call.warp[0].index, barrier.open).second)
    call.machine.unsupported(
        "a wave cannot signal the barrier twice before it waits");
  barrier.open->arrivedThreads += call.warp.size();
  for (const Thread &thread : call.warp)
    call.grid.order.release(thread.index, barrier.open->signal);
}

void awaitBarrier(const WarpCall &call) {
  SplitBarrier &barrier = splitBarrierOf(call);
  std::shared_ptr<SplitBarrier::Use> use =
      barrier.signalled.lookup(call.warp[0].index);
  barrier.signalled.erase(call.warp[0].index);
  for (unsigned lane : call.lanes()) {
    call.actAs(lane);
    call.grid.waitUntil(
        use ? "the barrier" : "a barrier that its wave has not signalled",
        [use, &grid = call.grid] {
          if (!use || use->arrivedThreads < grid.threads().size())
            return false;
          grid.order.acquire(grid.thread().index, use->signal);
          return true;
        });
  }
}

} // namespace

Builtin findAmdWait(const Function &declaration) {
  switch (declaration.getIntrinsicID()) {
  case Intrinsic::amdgcn_s_barrier:
    return blockBarrier({});
  case Intrinsic::amdgcn_s_barrier_signal:
    return warpWide({Participation::Existing, signalBarrier});
  case Intrinsic::amdgcn_s_barrier_wait:
    return warpWide({Participation::Existing, awaitBarrier});
  case Intrinsic::amdgcn_s_sleep:
    return [](const BuiltinCall &call) { Grid::of(call.machine).yield(); };
  // A wave runs in lockstep, and each of its accesses completes at once.
  case Intrinsic::amdgcn_wave_barrier:
  case Intrinsic::amdgcn_s_waitcnt:
  case Intrinsic::amdgcn_s_wait_dscnt:
  case Intrinsic::amdgcn_s_wait_expcnt:
  case Intrinsic::amdgcn_s_wait_kmcnt:
  case Intrinsic::amdgcn_s_wait_loadcnt:
  case Intrinsic::amdgcn_s_wait_storecnt:
  case Intrinsic::amdgcn_iglp_opt:
  case Intrinsic::amdgcn_sched_barrier:
  case Intrinsic::amdgcn_sched_group_barrier:
  case Intrinsic::amdgcn_s_nop:
  case Intrinsic::amdgcn_s_setprio:
    return [](const BuiltinCall &) {};
  default:
    return nullptr;
  }
}

} // namespace llvmlsp::run
