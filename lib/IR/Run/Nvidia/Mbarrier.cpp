#include "Run/Nvidia/Mbarrier.h"

#include "Run/Nvidia/Nvidia.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr uint64_t kMostArrivals = (1 << 20) - 1;

struct Mbarriers {
  std::map<uint64_t, Mbarrier> byAddress;
};

/// The memory of an mbarrier is accessed too, so that a use that is not ordered
/// after the initialisation is a race like any other.
void storeMark(Grid &grid, Cell pointer, uint64_t mark) {
  requireShared(grid, pointer, "the mbarrier");
  Cell cell = {mark};
  grid.machine.memory.store(pointer, {&grid.machine.integerShape(64), &cell},
                            Align(8));
}

} // namespace

void requireShared(Grid &grid, Cell pointer, const Twine &subject) {
  grid.machine.requireDefined(pointer.taint, "the address of " + subject);
  if (!grid.isShared(pointer))
    grid.machine.fault(Code::AccessOutOfBounds,
                       subject + " is not in shared memory");
}

void Mbarrier::initialise(Grid &grid, Cell pointer, uint64_t count) {
  if (count == 0 || count > kMostArrivals)
    grid.machine.fault(
        Code::ThreadsDiverge,
        formatv("an mbarrier counts from 1 to {0} arrivals, and not {1}",
                kMostArrivals, count));
  Mbarrier fresh;
  fresh.expected = fresh.pending = count;
  fresh.current = std::make_shared<MbarrierPhase>();
  fresh.previous = std::make_shared<MbarrierPhase>(
      MbarrierPhase{.number = ~0U, .isComplete = true});
  // A program is unlikely to store these bytes itself.
  fresh.mark = 0xA7D3'95C1'B9E0'0000 | count;
  storeMark(grid, pointer, fresh.mark);
  grid.blockState<Mbarriers>().byAddress[pointer.bits] = std::move(fresh);
}

void Mbarrier::invalidate(Grid &grid, Cell pointer) {
  grid.atomically(AtomicOrdering::Monotonic,
                  [&] { storeMark(grid, pointer, 0); });
}

Mbarrier &Mbarrier::at(Grid &grid, Cell pointer) {
  Machine &machine = grid.machine;
  requireShared(grid, pointer, "the mbarrier");
  Cell held;
  grid.atomically(AtomicOrdering::Monotonic, [&] {
    machine.memory.load(pointer, {&machine.integerShape(64), &held}, Align(8));
  });
  if (held.taint && machine.taints.originOf(held.taint).code == Code::DataRace)
    machine.requireDefined(held.taint, "the mbarrier");
  auto &all = grid.blockState<Mbarriers>().byAddress;
  auto found = all.find(pointer.bits);
  if (found == all.end())
    machine.fault(Code::UninitialisedRead,
                  "this uses an mbarrier that has not been initialised");
  if (held.taint || held.bits != found->second.mark)
    machine.fault(
        Code::UninitialisedRead,
        "this uses an mbarrier that has been invalidated or overwritten");
  return found->second;
}

void Mbarrier::arrive(Grid &grid, uint64_t count) {
  if (count > pending)
    grid.machine.fault(
        Code::ThreadsDiverge,
        formatv("{0} arrives with a count of {1} at an mbarrier whose phase "
                "needs only {2} more",
                grid.nameOfThread(), count, pending));
  pending -= count;
  completeIfDue(grid);
}

void Mbarrier::expectBytes(Grid &grid, int64_t bytes) {
  pendingBytes += bytes;
  completeIfDue(grid);
}

void Mbarrier::completeIfDue(Grid &grid) {
  if (pending || pendingBytes)
    return;
  current->isComplete = true;
  previous = std::exchange(current, std::make_shared<MbarrierPhase>());
  current->number = previous->number + 1;
  grid.order.forward(previous->signal, current->signal);
  pending = expected;
}

namespace {

struct ArrivalForm {
  bool drops, expectsBytes, mustNotComplete, isRelaxed;
};

/// The state that it gives has the phase's number, above the arrivals that the
/// phase needed before.
void arriveAtMbarrier(ArrivalForm form, const BuiltinCall &call) {
  Grid &grid = Grid::of(call.machine);
  Mbarrier &barrier = Mbarrier::at(grid, call.arguments[0].cell());
  uint64_t count =
      call.arguments.size() > 1 ? definedNumber(call, 1, "the count") : 1;
  if (form.expectsBytes)
    barrier.expectBytes(grid, static_cast<int64_t>(std::exchange(count, 1)));
  std::shared_ptr<MbarrierPhase> phase = barrier.current;
  if (call.result.shape->cells)
    call.result.set(uint64_t{phase->number} << 32 | barrier.pending);
  if (form.isRelaxed)
    grid.order.forward(grid.thread().fenced, phase->signal);
  else
    grid.order.release(grid.thread().index, phase->signal);
  if (form.drops)
    barrier.expected -= std::min(count, barrier.expected);
  barrier.arrive(grid, count);
  if (form.mustNotComplete && phase->isComplete)
    call.machine.fault(Code::PromiseBroken,
                       "this arrival completes the phase of its mbarrier, "
                       "though it is 'noComplete'");
}

/// The wait gives false only once no other thread can make progress.
void waitAtMbarrier(bool isByParity, bool isRelaxed, const BuiltinCall &call) {
  Grid &grid = Grid::of(call.machine);
  Mbarrier &barrier = Mbarrier::at(grid, call.arguments[0].cell());
  uint64_t named =
      definedNumber(call, 1, isByParity ? "the parity" : "the state");
  uint32_t number = barrier.current->number;
  std::shared_ptr<MbarrierPhase> phase =
      (isByParity ? named % 2 == number % 2 : named >> 32 == number)
          ? barrier.current
          : barrier.previous;
  auto isOver = [&grid, phase, isRelaxed, result = call.result] {
    result.set(phase->isComplete);
    if (!phase->isComplete)
      return false;
    if (isRelaxed)
      grid.order.forward(phase->signal, grid.thread().observed);
    else
      grid.order.acquire(grid.thread().index, phase->signal);
    return true;
  };
  if (!isOver())
    grid.waitUntil(formatv("phase {0} of an mbarrier", number), isOver,
                   /*mayTimeOut=*/true);
}

/// Without `noinc`, it adds to the phase the arrival that it makes.
void arriveAfterCopies(bool counts, const BuiltinCall &call) {
  Grid &grid = Grid::of(call.machine);
  grid.inBackground(Queue::Copies, [&] {
    Mbarrier &barrier = Mbarrier::at(grid, call.arguments[0].cell());
    grid.order.release(grid.thread().index, Queue::Copies,
                       barrier.current->signal);
    if (counts)
      barrier.arrive(grid, 1);
  });
}

Builtin findMbarrierArrival(Opcode &opcode, bool isRelaxed) {
  ArrivalForm form = {opcode.take("drop"), opcode.take("expect.tx"),
                      opcode.take("noComplete"), isRelaxed};
  bool fits = (opcode.result == 'v' || opcode.result == 'l') &&
              (opcode.parameters == "pi" ||
               (opcode.parameters == "p" && !form.expectsBytes));
  return fits ? Builtin(std::bind_front(arriveAtMbarrier, form)) : nullptr;
}

Builtin findMbarrierWait(Opcode &opcode, bool isRelaxed) {
  bool isByParity = opcode.take("parity");
  opcode.take("tl");
  bool fits = opcode.result == 'b' &&
              opcode.parameters.starts_with(isByParity ? "pi" : "pl");
  return fits ? Builtin(std::bind_front(waitAtMbarrier, isByParity, isRelaxed))
              : nullptr;
}

} // namespace

Builtin findNvidiaMbarrier(Opcode &opcode) {
  opcode.ignore({"scope.cta", "scope.cluster", "space.cta", "space.cluster",
                 "shared.cta", "shared.cluster", "shared", "cta", "cluster",
                 "acquire", "release", "b64"});
  bool isRelaxed = opcode.take("relaxed");
  if (opcode.takeFront("mbarrier.arrive"))
    return findMbarrierArrival(opcode, isRelaxed);
  if (opcode.takeFront("mbarrier.test.wait") ||
      opcode.takeFront("mbarrier.try.wait"))
    return findMbarrierWait(opcode, isRelaxed);
  auto is = [&](StringRef phrase, char result, StringRef parameters) {
    return opcode.result == result && opcode.parameters == parameters &&
           opcode.takeFront(phrase);
  };
  if (is("cp.async.mbarrier.arrive", 'v', "p"))
    return std::bind_front(arriveAfterCopies, opcode.take("noinc"));
  if (is("mbarrier.init", 'v', "pi"))
    return [](const BuiltinCall &call) {
      Mbarrier::initialise(Grid::of(call.machine), call.arguments[0].cell(),
                           definedNumber(call, 1, "the count"));
    };
  if (is("mbarrier.inval", 'v', "p"))
    return [](const BuiltinCall &call) {
      Mbarrier::invalidate(Grid::of(call.machine), call.arguments[0].cell());
    };
  if (is("mbarrier.pending.count", 'i', "l"))
    return laneWise(
        [](const Lanes &lanes) { lanes.give(lanes.in[0].zeroExtended()); });
  int64_t sign = is("mbarrier.expect.tx", 'v', "pi")     ? 1
                 : is("mbarrier.complete.tx", 'v', "pi") ? -1
                                                         : 0;
  if (!sign)
    return nullptr;
  return [sign](const BuiltinCall &call) {
    Grid &grid = Grid::of(call.machine);
    Mbarrier::at(grid, call.arguments[0].cell())
        .expectBytes(grid, sign * static_cast<int64_t>(
                                      definedNumber(call, 1, "the count")));
  };
}

} // namespace llvmlsp::run
