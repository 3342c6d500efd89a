#include "Run/Gpu/Barriers.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr unsigned kBarrierCount = 16;

/// One use of a barrier, from the first thread's arrival until all have left.
struct Phase {
  /// There is no count if the barrier is for all the threads.
  std::optional<uint64_t> expected;
  /// A warp counts in full, however many lanes it has.
  uint64_t arrived = 0;
  uint64_t voters = 0, votes = 0;
  TaintId taint = 0;
  Signal signal;
  bool isComplete = false;
};

struct Barriers {
  std::array<std::shared_ptr<Phase>, kBarrierCount> phases;
};

uint64_t liveWarpThreads(const Grid &grid) {
  uint64_t count = 0, size = grid.device.warpSize;
  for (ArrayRef<Thread> rest = grid.threads(); !rest.empty();
       rest = rest.drop_front(std::min(size, rest.size())))
    if (any_of(rest.take_front(size), [](const Thread &thread) {
          return thread.state != Thread::Exited;
        }))
      count += size;
  return count;
}

void completeIfDue(Phase &phase, const BarrierForm &form, Grid &grid) {
  if (phase.isComplete)
    return;
  if (const Thread *exited = grid.firstExited();
      exited && form.isAligned && !phase.expected)
    grid.machine.fault(Code::ThreadsDiverge,
                       grid.nameOfThread() + " waits at this barrier, which " +
                           grid.nameOf(*exited) + " never reaches",
                       grid.whereIs(*exited));
  phase.isComplete =
      phase.arrived >= (phase.expected       ? *phase.expected
                        : grid.firstExited() ? liveWarpThreads(grid)
                                             : grid.threads().size());
}

std::optional<uint64_t> numberAt(std::optional<unsigned> index,
                                 const Twine &subject, const WarpCall &call) {
  if (!index)
    return std::nullopt;
  Datum number = call.arguments(call.firstLane())[*index];
  call.machine.requireDefined(number.taint(), subject);
  return number.zeroExtended();
}

std::shared_ptr<Phase> phaseFor(uint64_t id, std::optional<uint64_t> count,
                                const WarpCall &call) {
  Grid &grid = call.grid;
  auto fail = [&](const Twine &message) {
    call.machine.fault(Code::ThreadsDiverge, message);
  };
  if (id >= kBarrierCount)
    fail(
        formatv("there is no barrier {0}; a block has {1}", id, kBarrierCount));
  if (count && (*count == 0 || *count % grid.device.warpSize))
    fail(
        formatv("a barrier counts whole warps, so it cannot be for {0} threads",
                *count));
  std::shared_ptr<Phase> &phase = grid.blockState<Barriers>().phases[id];
  if (!phase || phase->isComplete)
    phase = std::make_shared<Phase>(count);
  uint64_t all = alignTo(grid.threads().size(), grid.device.warpSize);
  if (phase->expected.value_or(all) != count.value_or(all))
    fail(formatv(
        "{0} takes barrier {1} to be for {2} threads, and others for {3}",
        grid.nameOfThread(), id, count.value_or(all),
        phase->expected.value_or(all)));
  return phase;
}

void arrive(const BarrierForm &form, const WarpCall &call) {
  Grid &grid = call.grid;
  uint64_t id = numberAt(form.id, "the barrier's number", call).value_or(0);
  std::shared_ptr<Phase> phase =
      phaseFor(id, numberAt(form.count, "the count of threads", call), call);
  phase->arrived += grid.device.warpSize;
  for (unsigned lane : call.lanes()) {
    grid.order.release(call.warp[lane].index, phase->signal);
    if (!form.predicate)
      continue;
    Datum vote = call.arguments(lane)[*form.predicate];
    phase->taint =
        phase->taint ? phase->taint : grid.machine.taints.worstOf(vote);
    phase->votes += vote.zeroExtended() != 0;
    ++phase->voters;
  }
  completeIfDue(*phase, form, grid);
  if (!form.waits)
    return;

  std::string awaited = "barrier " + std::to_string(id);
  for (unsigned lane : call.lanes()) {
    call.actAs(lane);
    grid.waitUntil(awaited, [&form, &grid, phase] {
      completeIfDue(*phase, form, grid);
      if (!phase->isComplete)
        return false;
      grid.order.acquire(grid.thread().index, phase->signal);
      if (phase->taint)
        grid.thread().result.spoil(phase->taint);
      else if (form.reduction != BarrierForm::None)
        grid.thread().result.set(
            form.reduction == BarrierForm::And  ? phase->votes == phase->voters
            : form.reduction == BarrierForm::Or ? phase->votes > 0
                                                : phase->votes);
      return true;
    });
  }
}

} // namespace

Builtin blockBarrier(BarrierForm form) {
  return warpWide(
      {form.isAligned ? Participation::Existing : Participation::Live,
       [form](const WarpCall &call) { arrive(form, call); }});
}

} // namespace llvmlsp::run
