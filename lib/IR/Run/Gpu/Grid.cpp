// Starts the threads of a launch, and gives them their turns.

#include "Run/Gpu/Grid.h"

#include "Behaviour/LaunchText.h"

namespace llvmlsp::run {

using namespace llvm;

Grid::Grid(Machine &machine, const KernelLaunch &shape)
    : machine(machine), shape(shape), device(machine.state<Launches>().device),
      races(machine, order, machine.state<Launches>().count++,
            [this, shape](Moment moment) {
              return nameOfThreadAt(
                  placeAt(order.threadOf(moment), shape.block),
                  placeAt(moment.block, shape.grid), shape);
            }),
      all(volumeOf(shape.block)) {}

Grid &Grid::of(Machine &machine) {
  Grid *grid = running(machine);
  if (!grid)
    machine.unsupported(
        "only a thread of a GPU can do this, and no kernel is running");
  return *grid;
}

std::string Grid::nameOf(const Thread &thread) const {
  return races.nameOf(order.now(thread.index, Queue::Own));
}

Grid::Warp Grid::warpOf(const Thread &thread) {
  return Warp(all)
      .drop_front(alignDown(thread.index, device.warpSize))
      .take_front(device.warpSize);
}

void Grid::leaveThread() {
  if (current)
    machine.swapStack(std::exchange(current, nullptr)->stack);
}

void Grid::switchTo(Thread &thread) {
  if (current == &thread)
    return;
  leaveThread();
  current = &thread;
  machine.swapStack(thread.stack);
}

void Grid::suspend(Thread::State state) {
  if (any_of(drop_begin(machine.frames),
             [](const Frame &frame) { return frame.hostResult.has_value(); }))
    machine.unsupported("a thread cannot wait within a call from the library");
  current->state = state;
  current->next = machine.frames.back().step + 1;
  machine.pause();
}

void Grid::yield() {
  // A poll takes about as long as this many steps, and a loop of them must
  // reach its limit as soon as any other.
  constexpr uint64_t kStepsOfPoll = 200;
  machine.spend(kStepsOfPoll);
  suspend(Thread::Ready);
}

void Grid::waitUntil(std::string awaited, unique_function<bool()> isOver,
                     bool mayTimeOut) {
  current->awaited = std::move(awaited);
  current->isOver = std::move(isOver);
  current->mayTimeOut = mayTimeOut;
  // After a meeting, the thread is suspended already.
  if (current->state == Thread::Meeting)
    current->state = Thread::Waiting;
  else
    suspend(Thread::Waiting);
}

void Grid::resume(Thread &thread) {
  switchTo(thread);
  machine.proceed(thread.next);
  // An `exit` leaves all of its calls, the kernel's too.
  while (thread.state == Thread::Exited && !machine.frames.empty()) {
    machine.frames.back().hostResult.reset();
    machine.abandonFrame();
  }
  if (!machine.frames.empty())
    return;
  thread.state = Thread::Exited;
  thread.next = nullptr;
  thread.end = machine.lastReturn;
  exited = exited ? exited : &thread;
  --liveCount;
  timeOuts = 0;
}

bool Grid::runWarp(Warp warp) {
  bool hasMoved = false;
  for (bool hasYielded = false; !hasYielded;) {
    for (Thread &thread : warp) {
      if (thread.state == Thread::Waiting) {
        switchTo(thread);
        if (!thread.isOver())
          continue;
        thread.state = Thread::Ready;
        timeOuts = 0;
      }
      if (thread.state != Thread::Ready)
        continue;
      resume(thread);
      hasMoved = true;
      hasYielded |= thread.state == Thread::Ready;
    }
    uint64_t lanes = findMeeting(warp, hasYielded);
    if (!lanes)
      break;
    holdMeeting(warp, lanes);
    hasMoved = true;
  }
  return hasMoved;
}

bool Grid::runRound() {
  bool hasMoved = false;
  for (size_t first = 0; first < all.size(); first += device.warpSize)
    hasMoved |= runWarp(warpOf(all[first]));
  return hasMoved;
}

bool Grid::timeOut() {
  // A loop that has tried so often in vain is taken to try for ever.
  constexpr unsigned kMostTimeOuts = 256;
  if (timeOuts++ == kMostTimeOuts)
    return false;
  bool isAny = false;
  for (Thread &thread : all)
    if (thread.state == Thread::Waiting && thread.mayTimeOut) {
      thread.state = Thread::Ready;
      isAny = true;
    }
  return isAny;
}

void Grid::beginBlock(const Function &kernel, ArrayRef<Datum> arguments,
                      Datum result) {
  order.beginBlock(block, all.size());
  blockStates = {};
  exited = nullptr;
  liveCount = all.size();
  for (Object *object :
       make_second_range(machine.state<Launches>().variables)) {
    machine.memory.beginScope(*object);
    races.forget(*object);
  }
  for (uint64_t address : std::exchange(releasedTo, {}))
    order.bringToThisBlock(atomics[address]);
  for (auto [index, thread] : enumerate(all)) {
    thread.index = index;
    thread.state = Thread::Ready;
    thread.fenced = thread.observed = {};
    thread.hasFenced = false;
    thread.stack.writeFloor = machine.memory.writeLog ? ~uint64_t{0} : 0;
    switchTo(thread);
    thread.next = machine.begin(kernel, arguments, result);
  }
}

void Grid::launch(Machine &machine, const Function &kernel,
                  const KernelLaunch &shape, ArrayRef<Datum> arguments,
                  Datum result) {
  if (running(machine))
    machine.unsupported("a kernel cannot launch another");
  if (std::string objection = objectionTo(shape, kernel); !objection.empty())
    machine.fault(Code::CallMismatch, objection);
  Launches &launches = machine.state<Launches>();
  launches.first = launches.first.value_or(shape);
  Grid grid(machine, shape);
  grid.layOutSharedMemory();
  machine.memory.objects.setShared(true);
  machine.swapStack(grid.hostStack);
  machine.concurrency = &grid;
  for (; grid.block < volumeOf(shape.grid); ++grid.block) {
    grid.beginBlock(kernel, arguments, result);
    while (grid.liveCount > 0)
      if (!grid.runRound() && !grid.timeOut())
        grid.failForStandstill();
  }
  grid.leaveThread();
  machine.concurrency = nullptr;
  machine.swapStack(grid.hostStack);
  machine.memory.objects.setShared(false);
}

void Grid::willEnd(Ending &ending) {
  if (ending.kind == Ending::Fault && ending.code != Code::DataRace &&
      ending.code != Code::ThreadsDiverge && ending.code != Code::Deadlock)
    ending.what.message = "in " + nameOfThread() + ", " + ending.what.message;
  if (!hostStack.frames.empty())
    ending.clues.push_back({hostStack.frames.back().step->site->instruction,
                            "the kernel is launched here", /*isCall=*/true});
  if (!delayed && ending.code != Code::UninitialisedRead &&
      ending.code != Code::AccessOutOfBounds)
    return;

  // A value may be unset, or an index stale, only because its writer has not
  // had a turn. Then the fault is a race, which shows once the writer has.
  constexpr unsigned kRounds = 16;
  if (!delayed)
    delayed = ending;
  machine.decoding = nullptr;
  bool isInMeeting = current->state == Thread::Meeting;
  for (Thread &thread : warp())
    if (&thread == current || (isInMeeting && thread.state == Thread::Meeting))
      thread.state = Thread::Stopped;
  if (ending.kind == Ending::Fault)
    for (unsigned round = 0; round < kRounds && runRound();)
      ++round;
  ending = *delayed;
}

} // namespace llvmlsp::run
