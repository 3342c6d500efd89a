// Brings the lanes of a warp together, and says why threads cannot go on.

#include "Run/Gpu/Warps.h"

namespace llvmlsp::run {

using namespace llvm;

Builtin warpWide(WarpOperation operation) {
  return [operation = std::move(operation)](const BuiltinCall &call) {
    Grid &grid = Grid::of(call.machine);
    uint64_t mask = ~uint64_t{0};
    if (operation.participation == Participation::Named) {
      Datum named = call.arguments[operation.maskArgument];
      call.machine.requireDefined(named.taint(), "the mask of lanes");
      mask = named.zeroExtended();
      if (!(mask >> grid.lane() & 1))
        call.machine.fault(
            Code::ThreadsDiverge,
            formatv(
                "{0} reaches this, though the mask {1:x} leaves out its lane",
                grid.nameOfThread(), mask));
    }
    if (operation.participation == Participation::All &&
        grid.warp().size() < grid.device.warpSize)
      call.machine.fault(Code::ThreadsDiverge,
                         formatv("this needs all {0} lanes of a warp, but that "
                                 "of {1} has only {2}",
                                 grid.device.warpSize, grid.nameOfThread(),
                                 grid.warp().size()));
    grid.meet(operation, call, mask);
  };
}

void Grid::meet(const WarpOperation &operation, const BuiltinCall &call,
                uint64_t mask) {
  current->operation = &operation;
  current->mask = mask;
  current->arguments.assign(call.arguments.begin(), call.arguments.end());
  current->result = call.result;
  suspend(Thread::Meeting);
}

/// Whether `thread` cannot do its operation without `other`.
static bool needs(const Thread &thread, const Thread &other, unsigned lane) {
  Participation participation = thread.operation->participation;
  return participation == Participation::All ||
         participation == Participation::Existing ||
         (thread.mask >> lane & 1 && other.state != Thread::Exited);
}

static bool isJoinedBy(const Thread &thread, const Thread &other) {
  Participation participation = thread.operation->participation;
  return other.state == Thread::Meeting &&
         other.operation == thread.operation && other.mask == thread.mask &&
         (participation == Participation::Live ||
          participation == Participation::Named || other.next == thread.next);
}

/// Returns 0 if a lane is missing.
static uint64_t lanesWith(const Thread &thread, ArrayRef<Thread> warp) {
  uint64_t lanes = 0;
  for (auto [lane, other] : enumerate(warp)) {
    if (!needs(thread, other, lane))
      continue;
    if (!isJoinedBy(thread, other))
      return 0;
    lanes |= uint64_t{1} << lane;
  }
  return lanes;
}

uint64_t Grid::findMeeting(Warp warp, bool hasYielded) {
  leaveThread();
  const Thread *earliest = nullptr;
  uint64_t active = 0;
  for (auto [lane, thread] : enumerate(warp)) {
    if (thread.state != Thread::Meeting)
      continue;
    if (thread.operation->participation != Participation::Active) {
      if (uint64_t lanes = lanesWith(thread, warp))
        return lanes;
      continue;
    }
    // Lanes that are behind go first, so that they catch up with the others.
    auto place = earliest ? convergence.compare(thread.stack, earliest->stack)
                          : std::strong_ordering::less;
    if (place < 0) {
      earliest = &thread;
      active = 0;
    }
    if (place <= 0)
      active |= uint64_t{1} << lane;
  }
  // On AMD, a lane that has yielded is still in lockstep. On NVIDIA it may be
  // waiting for one that is ahead.
  return hasYielded && device.isAmd ? 0 : active;
}

void Grid::holdMeeting(Warp warp, uint64_t lanes) {
  WarpCall call = {*this, machine, warp, lanes};
  const WarpOperation &operation = *warp[call.firstLane()].operation;
  auto orderAccesses = [&] {
    if (!operation.ordersAccesses)
      return;
    Signal signal;
    auto members = make_filter_range(warp, [&](const Thread &thread) {
      return device.isAmd || call.has(thread.index % device.warpSize);
    });
    for (const Thread &thread : members)
      order.release(thread.index, signal);
    for (const Thread &thread : members)
      order.acquire(thread.index, signal);
  };
  orderAccesses();
  uint64_t accesses = races.accessCount();
  call.actAs(call.firstLane());
  operation.work(call);
  if (races.accessCount() != accesses)
    orderAccesses();
  for (unsigned lane : call.lanes())
    if (warp[lane].state == Thread::Meeting)
      warp[lane].state = Thread::Ready;
}

Clue Grid::whereIs(const Thread &thread) const {
  if (thread.state == Thread::Exited)
    return {thread.end, nameOf(thread) + " has exited here"};
  return {thread.instruction(),
          nameOf(thread) + " waits here" +
              (thread.state == Thread::Waiting ? ", for " + thread.awaited
               : thread.operation->participation == Participation::Named
                   ? formatv(", with the mask {0:x}", thread.mask).str()
                   : "")};
}

void Grid::failForStandstill() {
  for (Thread &thread : all) {
    if (thread.state != Thread::Meeting)
      continue;
    for (auto [lane, other] : enumerate(warpOf(thread))) {
      if (!needs(thread, other, lane) || isJoinedBy(thread, other))
        continue;
      switchTo(thread);
      machine.fault(Code::ThreadsDiverge,
                    nameOf(thread) + " waits here for " + nameOf(other) +
                        ", which never joins it",
                    whereIs(other));
    }
  }

  constexpr size_t kMostPlaces = 8;
  MapVector<const Instruction *, Thread *> places;
  for (Thread &thread : all)
    if (thread.state == Thread::Waiting && places.size() < kMostPlaces)
      places.try_emplace(thread.instruction(), &thread);
  SmallVector<Clue> clues;
  for (const Thread *thread : drop_begin(make_second_range(places)))
    clues.push_back(whereIs(*thread));
  if (exited)
    clues.push_back(whereIs(*exited));
  switchTo(*places.front().second);
  machine.fault(Code::Deadlock,
                nameOfThread() + " waits here for " + current->awaited +
                    ", and no thread of its block can go on",
                clues);
}

} // namespace llvmlsp::run
