// The intrinsics whose lanes give integers or pointers.

#include "Run/Intrinsics/Lanes.h"
#include "Run/Machine/Compute.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

using Binary = APInt (APInt::*)(const APInt &) const;
using Overflowing = APInt (APInt::*)(const APInt &, bool &) const;

LaneFunction binary(Binary operation) {
  return [=](const Lanes &lanes) {
    lanes.give((lanes.integer(0).*operation)(lanes.integer(1)));
  };
}

LaneFunction withOverflow(Overflowing operation) {
  return [=](const Lanes &lanes) {
    bool overflows = false;
    lanes.give((lanes.integer(0).*operation)(lanes.integer(1), overflows));
    lanes.out[1].set(overflows);
  };
}

LaneFunction saturatingShift(Binary operation) {
  return [shift = binary(operation)](const Lanes &lanes) {
    if (lanes.integer(1).uge(lanes.in[0].width()))
      return lanes.givePoison("it shifts by its width or more", 2);
    shift(lanes);
  };
}

LaneFunction countOfZeros(unsigned (APInt::*count)() const) {
  return [=](const Lanes &lanes) {
    if (lanes.integer(0).isZero() && lanes.in[1].zeroExtended())
      return lanes.givePoison(
          "its operand is zero, which 'is_zero_poison' rules out", 0);
    lanes.give((lanes.integer(0).*count)());
  };
}

void absolute(const Lanes &lanes) {
  if (lanes.integer(0).isMinSignedValue() && lanes.in[1].zeroExtended())
    return lanes.givePoison("its operand is the lowest integer, which "
                            "'is_int_min_poison' rules out",
                            1);
  lanes.give(lanes.integer(0).abs());
}

void saturateToInteger(const Lanes &lanes, bool isUnsigned) {
  APSInt whole(lanes.out[0].width(), isUnsigned);
  bool isExact = false;
  lanes.real(0).convertToInteger(whole, APFloat::rmTowardZero, &isExact);
  lanes.give(whole);
}

std::optional<KnownBits> partlyKnownResult(Intrinsic::ID id,
                                           ArrayRef<KnownBits> in) {
  unsigned width = in[0].getBitWidth();
  switch (id) {
  case Intrinsic::bswap:
    return in[0].byteSwap();
  case Intrinsic::bitreverse:
    return in[0].reverseBits();
  case Intrinsic::smax:
    return KnownBits::smax(in[0], in[1]);
  case Intrinsic::smin:
    return KnownBits::smin(in[0], in[1]);
  case Intrinsic::umax:
    return KnownBits::umax(in[0], in[1]);
  case Intrinsic::umin:
    return KnownBits::umin(in[0], in[1]);
  case Intrinsic::fshl:
  case Intrinsic::fshr: {
    if (!in[2].isConstant())
      return std::nullopt;
    auto shift = static_cast<unsigned>(in[2].getConstant().urem(width));
    return in[0].concat(in[1]).extractBits(
        width, id == Intrinsic::fshl ? width - shift : shift);
  }
  default:
    return std::nullopt;
  }
}

} // namespace

bool keepSetBits(Intrinsic::ID id, const Lanes &lanes) {
  Taints &taints = lanes.machine.taints;
  TaintId taint = taints.worstOf(lanes.in);
  if (!taint || taints.isPoison(taint) ||
      !all_of(lanes.in, [](Datum each) { return each.shape->isScalar(); }))
    return false;
  std::optional<KnownBits> bits =
      partlyKnownResult(id, map_to_vector(lanes.in, [&](Datum each) {
                          return taints.knownBitsOf(each);
                        }));
  if (bits)
    taints.assign(lanes.out[0], *bits, taint);
  return bits.has_value();
}

LaneFunction findIntegerLanes(Intrinsic::ID id) {
  switch (id) {
  case Intrinsic::abs:
    return absolute;
  case Intrinsic::smax:
  case Intrinsic::smin:
  case Intrinsic::umax:
  case Intrinsic::umin:
    return [predicate = MinMaxIntrinsic::getPredicate(id)](const Lanes &lanes) {
      lanes.out[0].copyFrom(lanes.in[!ICmpInst::compare(
          lanes.integer(0), lanes.integer(1), predicate)]);
    };
  case Intrinsic::scmp:
  case Intrinsic::ucmp:
    return [less = CmpIntrinsic::getLTPredicate(id)](const Lanes &lanes) {
      APInt left = lanes.integer(0), right = lanes.integer(1);
      lanes.give(
          APInt(lanes.out[0].width(),
                ICmpInst::compare(left, right, less) ? -1 : left != right,
                /*isSigned=*/true));
    };
  case Intrinsic::ctpop:
    return [](const Lanes &lanes) { lanes.give(lanes.integer(0).popcount()); };
  case Intrinsic::ctlz:
    return countOfZeros(&APInt::countl_zero);
  case Intrinsic::cttz:
    return countOfZeros(&APInt::countr_zero);
  case Intrinsic::bswap:
    return [](const Lanes &lanes) { lanes.give(lanes.integer(0).byteSwap()); };
  case Intrinsic::bitreverse:
    return
        [](const Lanes &lanes) { lanes.give(lanes.integer(0).reverseBits()); };
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return [shift = id == Intrinsic::fshl ? APIntOps::fshl : APIntOps::fshr](
               const Lanes &lanes) {
      lanes.give(shift(lanes.integer(0), lanes.integer(1), lanes.integer(2)));
    };
  case Intrinsic::sadd_with_overflow:
    return withOverflow(&APInt::sadd_ov);
  case Intrinsic::uadd_with_overflow:
    return withOverflow(&APInt::uadd_ov);
  case Intrinsic::ssub_with_overflow:
    return withOverflow(&APInt::ssub_ov);
  case Intrinsic::usub_with_overflow:
    return withOverflow(&APInt::usub_ov);
  case Intrinsic::smul_with_overflow:
    return withOverflow(&APInt::smul_ov);
  case Intrinsic::umul_with_overflow:
    return withOverflow(&APInt::umul_ov);
  case Intrinsic::sadd_sat:
    return binary(&APInt::sadd_sat);
  case Intrinsic::uadd_sat:
    return binary(&APInt::uadd_sat);
  case Intrinsic::ssub_sat:
    return binary(&APInt::ssub_sat);
  case Intrinsic::usub_sat:
    return binary(&APInt::usub_sat);
  case Intrinsic::sshl_sat:
    return saturatingShift(&APInt::sshl_sat);
  case Intrinsic::ushl_sat:
    return saturatingShift(&APInt::ushl_sat);
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return [id](const Lanes &lanes) {
      saturateToInteger(lanes, id == Intrinsic::fptoui_sat);
    };
  case Intrinsic::is_fpclass:
    return [](const Lanes &lanes) {
      lanes.give((lanes.real(0).classify() & lanes.in[1].zeroExtended()) != 0);
    };
  case Intrinsic::ptrmask:
    return [](const Lanes &lanes) {
      lanes.give(lanes.integer(0) &
                 ~(~lanes.integer(1)).zext(lanes.in[0].width()));
      lanes.out[0].cell().provenance = lanes.in[0].cell().provenance;
    };
  default:
    return nullptr;
  }
}

} // namespace llvmlsp::run
