// The operations by which the active lanes of a wave exchange values.

#include "Run/Amd/Amd.h"
#include "Run/Intrinsics/Lanes.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr unsigned kRowLanes = 16, kHalfLanes = 32, kMostLanes = 64;
/// No wave has this lane.
constexpr unsigned kNoLane = kMostLanes;

/// One lane's side of an operation.
struct WaveLane {
  const WarpCall &call;
  unsigned index;
  ArrayRef<Datum> in;
  Datum out;

  /// Use this for an immediate, or for an argument that `takeTaint` has found
  /// defined.
  unsigned number(unsigned argument) const {
    return in[argument].zeroExtended();
  }
  void leaveUnset() const {
    out.spoil(call.machine.taints.unset(call.machine.place(), nullptr));
  }
  /// Gives that lane's argument, and returns true, if the lane is active.
  bool take(unsigned source, unsigned argument) const {
    if (call.has(source))
      out.copyFrom(call.arguments(source)[argument]);
    return call.has(source);
  }
  void takeOrZero(unsigned source, unsigned argument) const {
    if (!take(source, argument))
      out.spoil(0);
  }
  /// The register of a lane that is not active may hold anything.
  void takeOrUnset(unsigned source, unsigned argument) const {
    if (!take(source, argument))
      leaveUnset();
  }
  /// Gives the taint of an argument, and returns true, if it has one.
  bool takeTaint(unsigned argument) const {
    TaintId taint = call.machine.taints.worstOf(in[argument]);
    if (taint)
      out.spoil(taint);
    return taint;
  }
};

/// The accesses of a wave are in order already.
Builtin amongActive(std::function<void(const WarpCall &)> work) {
  return warpWide({.participation = Participation::Active,
                   .work = std::move(work),
                   .ordersAccesses = false});
}

/// Returns why an argument is not one defined value in all the lanes, or 0.
TaintId taintUnlessUniform(const WarpCall &call, unsigned argument) {
  Taints &taints = call.machine.taints;
  Datum first = call.arguments(call.firstLane())[argument];
  for (unsigned lane : call.lanes()) {
    Datum own = call.arguments(lane)[argument];
    if (own.taint())
      return taints.worstOf(own);
    if (!std::ranges::equal(own.cells(), first.cells(), {}, &Cell::bits,
                            &Cell::bits))
      return taints.unset(call.machine.place(), nullptr);
  }
  return 0;
}

/// The result is undefined unless the `uniform` arguments are the same in all
/// lanes.
template <typename Work>
Builtin forEachLane(Work work, ArrayRef<unsigned> uniform = {}) {
  return amongActive([work, uniform = uniform.vec()](const WarpCall &call) {
    TaintId taint = 0;
    for (unsigned argument : uniform)
      taint = taint ? taint : taintUnlessUniform(call, argument);
    for (unsigned lane : call.lanes())
      if (taint)
        call.result(lane).spoil(taint);
      else
        work(WaveLane{call, lane, call.arguments(lane), call.result(lane)});
  });
}

/// Returns the lane that a control of DPP reads, which may be `kNoLane`.
unsigned sourceOfDpp(const WaveLane &lane, unsigned control) {
  unsigned own = lane.index, column = own % kRowLanes, row = own - column,
           amount = control % kRowLanes;
  if (control <= 0xFF)
    return own / 4 * 4 + (control >> own % 4 * 2 & 3);
  switch (control) {
  case 0x130: // wave_shl
    return own + 1;
  case 0x134: // wave_rol
    return (own + 1) % kMostLanes;
  case 0x138: // wave_shr
    return own ? own - 1 : kNoLane;
  case 0x13C: // wave_ror
    return (own - 1) % kMostLanes;
  case 0x140: // row_mirror
    return own ^ 15;
  case 0x141: // row_half_mirror
    return own ^ 7;
  case 0x142: // row_bcast:15
    return row ? row - 1 : kNoLane;
  case 0x143: // row_bcast:31
    return own >= kHalfLanes ? kHalfLanes - 1 : kNoLane;
  default:
    break;
  }
  unsigned kind = control - amount;
  if (kind == 0x100 && amount) // row_shl
    return column + amount < kRowLanes ? own + amount : kNoLane;
  if (kind == 0x110 && amount) // row_shr
    return column >= amount ? own - amount : kNoLane;
  if (kind == 0x120 && amount) // row_ror
    return row + (column - amount) % kRowLanes;
  if (kind == 0x150) // row_share, or row_newbcast
    return row + amount;
  if (kind == 0x160) // row_xmask
    return own ^ amount;
  lane.call.machine.unsupported(formatv("{0:x} is not a DPP control", control));
}

/// The control, the two masks and `bound_ctrl` follow the argument `source`.
/// Returns whether the lane is written.
bool moveByDpp(const WaveLane &lane, unsigned source) {
  unsigned from = sourceOfDpp(lane, lane.number(source + 1));
  if (!(lane.number(source + 2) >> lane.index / kRowLanes & 1) ||
      !(lane.number(source + 3) >> lane.index / 4 % 4 & 1) ||
      (!lane.call.has(from) && !lane.number(source + 4)))
    return false;
  lane.takeOrZero(from, source);
  return true;
}

/// Returns the lane that a pattern of `ds_swizzle` reads, within 32 lanes.
unsigned sourceOfSwizzle(unsigned own, unsigned pattern) {
  unsigned low = pattern % 32, middle = pattern / 32 % 32,
           high = pattern / 1024 % 32;
  if (pattern >= 0xE000) // The permutation of an FFT.
    return reverseBits<uint8_t>(own) >> 3 >> popcount(low) | (own & low);
  if (pattern >= 0xC000) // A rotation.
    return (own & low) | ((high % 2 ? own - middle : own + middle) % 32 & ~low);
  if (pattern >= 0x8000) // A permutation of each four lanes.
    return own / 4 * 4 + (pattern >> own % 4 * 2 & 3);
  return ((own & low) | middle) ^ high;
}

/// Returns the lane that an address of `ds_permute` or `ds_bpermute` names.
unsigned laneAtAddress(const WarpCall &call, unsigned lane, unsigned reach) {
  reach = std::min(reach, call.grid.device.warpSize);
  return alignDown(lane, reach) +
         call.arguments(lane)[0].zeroExtended() / 4 % reach;
}

/// The highest of the lanes that send to one lane wins.
void sendToLanes(const WarpCall &call, unsigned reach) {
  for (unsigned lane : call.lanes())
    call.result(lane).set(0);
  for (unsigned lane : call.lanes()) {
    if (TaintId taint = call.machine.taints.worstOf(call.arguments(lane)[0])) {
      for (unsigned each : call.lanes())
        call.result(each).spoil(taint);
    } else if (unsigned to = laneAtAddress(call, lane, reach); call.has(to)) {
      call.result(to).copyFrom(call.arguments(lane)[1]);
    }
  }
}

/// An unset vote spoils only its own bit.
void takeBallot(const WarpCall &call) {
  Taints &taints = call.machine.taints;
  uint64_t votes = 0, unknown = 0;
  TaintId taint = 0;
  for (unsigned lane : call.lanes()) {
    Cell vote = call.arguments(lane)[0].cell();
    if (vote.taint && !taints.isPoison(taint))
      taint = vote.taint;
    if (vote.taint)
      unknown |= uint64_t{1} << lane;
    else
      votes |= vote.bits << lane;
  }
  for (unsigned lane : call.lanes()) {
    Datum result = call.result(lane);
    result.set(votes);
    if (taints.isPoison(taint))
      result.spoil(taint);
    else
      result.cell().taint =
          taints.limitedTo(taint, unknown & maskTrailingOnes<uint64_t>(std::min(
                                                result.width(), kMostLanes)));
  }
}

/// `column` is where it reads, in its own row or in its `partner`. The last two
/// arguments are `fi` and `bound_ctrl`.
void permuteInRows(const WaveLane &lane, unsigned partner, unsigned column) {
  unsigned source =
      (alignDown(lane.index, kRowLanes) ^ partner) + column % kRowLanes;
  if (lane.number(lane.in.size() - 2))
    lane.takeOrUnset(source, 1);
  else if (lane.number(lane.in.size() - 1))
    lane.takeOrZero(source, 1);
  else if (!lane.take(source, 1))
    lane.take(lane.index, 0);
}

Builtin permuteByNibbles(unsigned partner) {
  return forEachLane(
      [partner](const WaveLane &lane) {
        unsigned column = lane.index % kRowLanes;
        permuteInRows(lane, partner,
                      lane.number(2 + column / 8) >> column % 8 * 4);
      },
      {2, 3});
}

Builtin permuteByLane(unsigned partner) {
  return forEachLane([partner](const WaveLane &lane) {
    if (!lane.takeTaint(2))
      permuteInRows(lane, partner, lane.number(2));
  });
}

/// Swaps the odd groups of the first argument with the even ones of the second.
Builtin swapGroups(unsigned size) {
  return forEachLane([size](const WaveLane &lane) {
    unsigned kept = lane.index / size % 2, other = 1 - kept;
    lane.out.part(kept).copyFrom(lane.in[kept]);
    WaveLane{lane.call, lane.index, lane.in, lane.out.part(other)}.takeOrUnset(
        lane.index ^ size, kept);
  });
}

Builtin reduceWith(LaneFunction step) {
  return amongActive([step = std::move(step)](const WarpCall &call) {
    HeldDatum total(call.arguments(call.firstLane())[0]), next = total;
    for (unsigned lane : drop_begin(call.lanes())) {
      applyToLane(
          step,
          {call.machine, {total.get(), call.arguments(lane)[0]}, next.get()});
      std::swap(total, next);
    }
    for (unsigned lane : call.lanes())
      call.result(lane).copyFrom(total.get());
  });
}

LaneFunction stepOfWaveReduction(Intrinsic::ID id) {
  switch (id) {
  case Intrinsic::amdgcn_wave_reduce_add:
    return lanesOfBinary(Instruction::Add);
  case Intrinsic::amdgcn_wave_reduce_and:
    return lanesOfBinary(Instruction::And);
  case Intrinsic::amdgcn_wave_reduce_or:
    return lanesOfBinary(Instruction::Or);
  case Intrinsic::amdgcn_wave_reduce_xor:
    return lanesOfBinary(Instruction::Xor);
  case Intrinsic::amdgcn_wave_reduce_fadd:
    return lanesOfBinary(Instruction::FAdd);
  case Intrinsic::amdgcn_wave_reduce_min:
    return findLanes(Intrinsic::smin);
  case Intrinsic::amdgcn_wave_reduce_max:
    return findLanes(Intrinsic::smax);
  case Intrinsic::amdgcn_wave_reduce_umin:
    return findLanes(Intrinsic::umin);
  case Intrinsic::amdgcn_wave_reduce_umax:
    return findLanes(Intrinsic::umax);
  case Intrinsic::amdgcn_wave_reduce_fmin:
    return findLanes(Intrinsic::minnum);
  case Intrinsic::amdgcn_wave_reduce_fmax:
    return findLanes(Intrinsic::maxnum);
  default:
    return nullptr;
  }
}

/// On gfx10 and gfx11, an address reaches only its own half of a wide wave.
unsigned reachOfAddresses(const Function &declaration) {
  unsigned major = chipCalling(declaration).Major;
  return major == 10 || major == 11 ? kHalfLanes : kMostLanes;
}

unsigned selectedLane(const WaveLane &lane) {
  return lane.number(1) % lane.call.grid.device.warpSize;
}

} // namespace

Builtin findAmdWaveOperation(const Function &declaration) {
  switch (declaration.getIntrinsicID()) {
  case Intrinsic::amdgcn_update_dpp:
    return forEachLane([](const WaveLane &lane) {
      if (!moveByDpp(lane, 1))
        lane.take(lane.index, 0);
    });
  case Intrinsic::amdgcn_mov_dpp:
    return forEachLane([](const WaveLane &lane) {
      if (!moveByDpp(lane, 0))
        lane.leaveUnset();
    });
  case Intrinsic::amdgcn_mov_dpp8:
    return forEachLane([](const WaveLane &lane) {
      lane.takeOrZero(
          lane.index / 8 * 8 + (lane.number(1) >> lane.index % 8 * 3 & 7), 0);
    });
  case Intrinsic::amdgcn_ds_swizzle:
    return forEachLane([](const WaveLane &lane) {
      lane.takeOrZero(
          alignDown(lane.index, kHalfLanes) +
              sourceOfSwizzle(lane.index % kHalfLanes, lane.number(1) & 0xFFFF),
          0);
    });
  case Intrinsic::amdgcn_ds_bpermute:
    return forEachLane(
        [reach = reachOfAddresses(declaration)](const WaveLane &lane) {
          if (!lane.takeTaint(0))
            lane.takeOrZero(laneAtAddress(lane.call, lane.index, reach), 1);
        });
  case Intrinsic::amdgcn_ds_permute:
    return amongActive([reach = reachOfAddresses(declaration)](
                           const WarpCall &call) { sendToLanes(call, reach); });
  case Intrinsic::amdgcn_readfirstlane:
    return forEachLane(
        [](const WaveLane &lane) { lane.take(lane.call.firstLane(), 0); });
  case Intrinsic::amdgcn_readlane:
    return forEachLane(
        [](const WaveLane &lane) { lane.takeOrUnset(selectedLane(lane), 0); },
        {1});
  case Intrinsic::amdgcn_writelane:
    return forEachLane(
        [](const WaveLane &lane) {
          if (lane.index != selectedLane(lane))
            lane.take(lane.index, 2);
          else if (TaintId taint = taintUnlessUniform(lane.call, 0))
            lane.out.spoil(taint);
          else
            lane.take(lane.index, 0);
        },
        {1});
  case Intrinsic::amdgcn_ballot:
    return amongActive(takeBallot);
  case Intrinsic::amdgcn_inverse_ballot:
    return forEachLane(
        [](const WaveLane &lane) {
          lane.out.set(lane.in[0].zeroExtended() >> lane.index);
        },
        {0});
  case Intrinsic::amdgcn_permlane16:
    return permuteByNibbles(0);
  case Intrinsic::amdgcn_permlanex16:
    return permuteByNibbles(kRowLanes);
  case Intrinsic::amdgcn_permlane16_var:
    return permuteByLane(0);
  case Intrinsic::amdgcn_permlanex16_var:
    return permuteByLane(kRowLanes);
  case Intrinsic::amdgcn_permlane64:
    return forEachLane([](const WaveLane &lane) {
      lane.takeOrUnset(
          (lane.index ^ kHalfLanes) % lane.call.grid.device.warpSize, 0);
    });
  case Intrinsic::amdgcn_permlane16_swap:
    return swapGroups(kRowLanes);
  case Intrinsic::amdgcn_permlane32_swap:
    return swapGroups(kHalfLanes);
  default:
    LaneFunction step = stepOfWaveReduction(declaration.getIntrinsicID());
    return step && !declaration.getReturnType()->isVectorTy()
               ? reduceWith(std::move(step))
               : nullptr;
  }
}

} // namespace llvmlsp::run
