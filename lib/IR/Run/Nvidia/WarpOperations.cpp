// Shuffles, votes, matches and reductions among the lanes of a warp.

#include "Run/Nvidia/Floats.h"
#include "Run/Nvidia/Nvidia.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

enum class ShuffleMode : uint8_t { Up, Down, Butterfly, Index };

/// Returns nothing if that lane is beyond the limit that `control` sets.
std::optional<unsigned> shuffleSource(ShuffleMode mode, int lane, int operand,
                                      int control) {
  int segment = control >> 8 & 31, first = lane & segment,
      limit = first | (control & 31 & ~segment);
  int source = mode == ShuffleMode::Up          ? lane - operand
               : mode == ShuffleMode::Down      ? lane + operand
               : mode == ShuffleMode::Butterfly ? lane ^ operand
                                                : first | (operand & ~segment);
  if (mode == ShuffleMode::Up ? source < limit : source > limit)
    return std::nullopt;
  return source;
}

void shuffleLanes(ShuffleMode mode, const WarpCall &call) {
  Taints &taints = call.machine.taints;
  for (unsigned lane : call.lanes()) {
    ArrayRef<Datum> in = call.arguments(lane);
    Datum value = call.result(lane);
    if (TaintId taint = taints.worstOf(in.drop_front(2))) {
      value.spoil(taint);
      continue;
    }
    std::optional<unsigned> source = shuffleSource(
        mode, static_cast<int>(lane), static_cast<int>(in[2].cell().bits & 31),
        static_cast<int>(in[3].cell().bits & 0x1FFF));
    if (value.shape->kind == Shape::Record) {
      value.part(1).set(source.has_value());
      value = value.part(0);
    }
    if (!call.has(source.value_or(lane))) {
      value.spoil(taints.unset(call.machine.place(), nullptr));
      continue;
    }
    value.copyFrom(call.arguments(source.value_or(lane))[1]);
    value.cell().taint = settled(value.cell().taint);
  }
}

/// Returns the taint of what depends on that argument of every lane.
TaintId taintAcross(const WarpCall &call, unsigned argument) {
  SmallVector<Datum, 32> all;
  for (unsigned lane : call.lanes())
    all.push_back(call.arguments(lane)[argument]);
  return call.machine.taints.worstOf(all);
}

enum class VoteKind : uint8_t { All, Any, Uniform, Ballot };

void takeVote(VoteKind kind, const WarpCall &call) {
  Taints &taints = call.machine.taints;
  uint64_t yes = 0, no = 0;
  for (unsigned lane : call.lanes())
    if (Datum vote = call.arguments(lane)[1]; !vote.taint())
      (vote.zeroExtended() ? yes : no) |= uint64_t{1} << lane;
  Cell outcome = {kind == VoteKind::Ballot ? yes
                  : kind == VoteKind::All  ? !no
                  : kind == VoteKind::Any  ? yes != 0
                                           : !yes || !no};
  // The votes that are set may decide it.
  bool isDecided = kind == VoteKind::All   ? no != 0
                   : kind == VoteKind::Any ? yes != 0
                                           : yes && no;
  TaintId taint = settled(taintAcross(call, 1));
  if (taint && kind == VoteKind::Ballot && !taints.isPoison(taint))
    outcome.taint = taints.limitedTo(taint, call.mask & ~(yes | no));
  else if (taints.isPoison(taint) || (taint && !isDecided))
    outcome = {0, 0, taint};
  for (unsigned lane : call.lanes())
    call.result(lane).cell() = outcome;
}

/// The form that asks whether all are equal also gives a predicate.
void matchLanes(const WarpCall &call) {
  TaintId taint = taintAcross(call, 1);
  for (unsigned lane : call.lanes()) {
    uint64_t equal = 0;
    for (unsigned other : call.lanes())
      if (call.arguments(other)[1].zeroExtended() ==
          call.arguments(lane)[1].zeroExtended())
        equal |= uint64_t{1} << other;
    Datum result = call.result(lane);
    if (taint) {
      result.spoil(taint);
    } else if (result.shape->kind == Shape::Record) {
      result.part(0).set(equal == call.mask ? equal : 0);
      result.part(1).set(equal == call.mask);
    } else {
      result.set(equal);
    }
  }
}

void electLane(const WarpCall &call) {
  for (unsigned lane : call.lanes()) {
    call.result(lane).part(0).set(call.firstLane());
    call.result(lane).part(1).set(lane == call.firstLane());
  }
}

Builtin findWarpReduction(Opcode &opcode) {
  std::string name = opcode.takeWord();
  bool isFloat = opcode.result == 'f';
  LaneFunction step =
      isFloat ? extremumLanes({.isMaximum = name == "fmax",
                               .keepsNaN = opcode.take("NaN"),
                               .isOfMagnitudes = opcode.take("abs")})
              : findIntegerStep(name);
  if (!step)
    return nullptr;
  auto reduce = [step, isFloat](const WarpCall &call) {
    HeldDatum total(call.arguments(call.firstLane())[0]);
    // A lone float is still compared with itself, for `abs` and for a NaN.
    for (unsigned lane : call.lanes())
      if (isFloat || lane != call.firstLane()) {
        HeldDatum before(total.get());
        applyToLane(step, {call.machine,
                           {before.get(), call.arguments(lane)[0]},
                           total.get()});
      }
    for (unsigned lane : call.lanes())
      call.result(lane).copyFrom(total.get());
  };
  return warpWide({Participation::Named, reduce, /*maskArgument=*/1});
}

} // namespace

Builtin findNvidiaWarpOperation(Opcode &opcode) {
  if (opcode.takeFront("activemask"))
    return warpWide({.participation = Participation::Active,
                     .work =
                         [](const WarpCall &call) {
                           for (unsigned lane : call.lanes())
                             call.result(lane).set(call.mask);
                         },
                     .ordersAccesses = false});
  if (!opcode.take("sync"))
    return nullptr;
  opcode.ignore({"i32", "i32p", "i64", "i64p", "f32", "f32p"});
  if (opcode.takeFront("shfl")) {
    auto mode = StringSwitch<ShuffleMode>(opcode.takeWord())
                    .Case("up", ShuffleMode::Up)
                    .Case("down", ShuffleMode::Down)
                    .Case("bfly", ShuffleMode::Butterfly)
                    .Default(ShuffleMode::Index);
    return warpWide(
        {Participation::Named, std::bind_front(shuffleLanes, mode)});
  }
  if (opcode.takeFront("vote")) {
    auto kind = StringSwitch<VoteKind>(opcode.takeWord())
                    .Case("all", VoteKind::All)
                    .Case("any", VoteKind::Any)
                    .Case("uni", VoteKind::Uniform)
                    .Default(VoteKind::Ballot);
    return warpWide({Participation::Named, std::bind_front(takeVote, kind)});
  }
  if (opcode.takeFront("match.any") || opcode.takeFront("match.all"))
    return warpWide({Participation::Named, matchLanes});
  if (opcode.takeFront("elect"))
    return warpWide({Participation::Named, electLane});
  return opcode.takeFront("redux") ? findWarpReduction(opcode) : nullptr;
}

} // namespace llvmlsp::run
