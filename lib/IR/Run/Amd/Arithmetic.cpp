// The instructions that compute within one lane.

#include "Run/Amd/Amd.h"
#include "Run/Nvidia/Floats.h"

#include <bitset>
#include <cmath>
#include <numbers>

namespace llvmlsp::run {

using namespace llvm;

namespace {

APFloat roundedTo(const fltSemantics &semantics, APFloat value,
                  RoundingMode mode = RoundingMode::NearestTiesToEven) {
  bool isLossy = false;
  value.convert(semantics, mode, &isLossy);
  return value;
}

float withoutDenormal(float value) {
  return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0F, value)
                                                : value;
}

/// The hardware's result is within one unit in the last place of this.
/// On `float`, it flushes denormals whatever the mode is.
Builtin transcendental(double (*function)(double)) {
  return laneWise([function](const Lanes &lanes) {
    if (!lanes.in[0].shape->type->isFloatTy())
      return setNearest(lanes.out[0], function(doubleIn(lanes.in[0])));
    float operand = bit_cast<float>(Lo_32(lanes.in[0].zeroExtended()));
    lanes.give(bit_cast<uint32_t>(withoutDenormal(
        static_cast<float>(function(withoutDenormal(operand))))));
  });
}

void takeMedian(const Lanes &lanes) {
  APFloat a = lanes.real(0), b = lanes.real(1), c = lanes.real(2);
  lanes.give(a.isNaN() || b.isNaN() || c.isNaN()
                 ? minimumnum(minimumnum(a, b), c)
                 : maxnum(minnum(a, b), minnum(maxnum(a, b), c)));
}

void takeFraction(const Lanes &lanes) {
  APFloat whole = lanes.real(0),
          almostOne = APFloat::getOne(whole.getSemantics());
  whole.roundToIntegral(RoundingMode::TowardNegative);
  almostOne.next(/*nextDown=*/true);
  lanes.give(minimum(lanes.real(0) - whole, almostOne));
}

/// Gives one of the two results of `frexp`.
Builtin partOfFrexp(unsigned index) {
  return laneWise([index, split = findMathsLanes("frexp")](const Lanes &lanes) {
    HeldDatum dropped(index ? *lanes.in[0].shape
                            : lanes.machine.integerShape(32));
    std::array out = {dropped.get(), dropped.get()};
    out[index] = lanes.out[0];
    split({lanes.machine, lanes.in, out});
  });
}

/// A field that goes past the top is cut there.
Builtin extractField(bool isSigned) {
  return laneWise([isSigned](const Lanes &lanes) {
    unsigned bits = lanes.out[0].width(),
             offset = lanes.in[1].zeroExtended() % bits,
             width = std::min<unsigned>(lanes.in[2].zeroExtended() % bits,
                                        bits - offset);
    if (!width)
      return lanes.give(0);
    APInt field = lanes.integer(0).extractBits(width, offset);
    lanes.give(isSigned ? field.sext(bits) : field.zext(bits));
  });
}

/// This multiplies the lowest `bits` of each, and drops `shift` of the product.
Builtin multiplyLow(unsigned bits, bool isSigned, unsigned shift) {
  return laneWise([=](const Lanes &lanes) {
    auto factor = [&](size_t index) {
      APInt low = lanes.integer(index).trunc(bits);
      return isSigned ? low.sext(128) : low.zext(128);
    };
    lanes.give((factor(0) * factor(1)).lshr(shift).trunc(lanes.out[0].width()));
  });
}

/// Returns a byte of a word. It has a taint only if one of its own bits has.
Cell byteOfWord(Datum word, uint64_t index, const Taints &taints) {
  Cell cell = word.cell();
  bool isBad = taints.badBits(cell.taint) >> index * 8 & 0xFF;
  return {cell.bits >> index * 8 & 0xFF, 0, isBad ? cell.taint : 0};
}

/// An unset byte spoils only itself.
void joinBytes(const std::array<Cell, 4> &bytes, Datum word, Taints &taints) {
  uint64_t bits = 0, unset = 0;
  TaintId taint = 0;
  for (auto [index, byte] : enumerate(bytes)) {
    if (taints.isPoison(byte.taint))
      return word.spoil(byte.taint);
    if (byte.taint) {
      taint = byte.taint;
      unset |= uint64_t{0xFF} << index * 8;
    } else {
      bits |= byte.bits << index * 8;
    }
  }
  word.cell() = {bits, 0, taints.limitedTo(taint, unset)};
}

void permuteBytes(const BuiltinCall &call) {
  Taints &taints = call.machine.taints;
  auto source = [&](uint64_t index) {
    return byteOfWord(call.arguments[index < 4 ? 1 : 0], index % 4, taints);
  };
  std::array<Cell, 4> bytes;
  for (auto [index, byte] : enumerate(bytes)) {
    Cell selector = byteOfWord(call.arguments[2], index, taints);
    if (selector.taint) {
      byte = selector;
    } else if (selector.bits < 8) {
      byte = source(selector.bits);
    } else if (selector.bits < 12) {
      // These repeat the sign of one of the four shorts.
      byte = source((selector.bits - 8) * 2 + 1);
      byte.bits = byte.bits >> 7 ? 0xFF : 0;
    } else {
      byte.bits = selector.bits == 12 ? 0 : 0xFF;
    }
  }
  joinBytes(bytes, call.result, taints);
}

void packTowardZero(const BuiltinCall &call) {
  for (auto [index, operand] : enumerate(call.arguments))
    if (operand.taint())
      call.result.lane(index).spoil(call.machine.taints.worstOf(operand));
    else
      call.result.lane(index).set(roundedTo(APFloat::IEEEhalf(), operand.real(),
                                            RoundingMode::TowardZero));
}

/// Argument 1 says which byte or pair of bytes this converts.
void widenBytes(const fltSemantics &format, const BuiltinCall &call) {
  for (uint64_t index : call.result.laneIndices()) {
    Taints &taints = call.machine.taints;
    Cell byte = byteOfWord(
        call.arguments[0],
        (call.arguments[1].zeroExtended() * call.result.shape->lanes() +
         index) %
            4,
        taints);
    if (byte.taint)
      call.result.lane(index).spoil(taints.worstOf(call.arguments[0]));
    else
      call.result.lane(index).set(roundedTo(
          APFloat::IEEEsingle(), APFloat(format, APInt(8, byte.bits))));
  }
}

/// For each thread of a block, the bit `FP16_OVFL` of its wave's mode.
struct OverflowModes {
  std::bitset<kMostBlockThreads> saturates;
};

void setHardwareRegister(const BuiltinCall &call) {
  // This names one bit of register 1, the mode, at offset 23.
  constexpr uint64_t kOverflowMode = 1 | 23 << 6;
  if (call.arguments[0].zeroExtended() != kOverflowMode)
    call.machine.unsupported(
        "of the hardware's registers, only FP16_OVFL can be set");
  call.machine.requireDefined(call.arguments[1].taint(), "the mode");
  Grid &grid = Grid::of(call.machine);
  grid.blockState<OverflowModes>().saturates[grid.thread().index] =
      call.arguments[1].zeroExtended() % 2;
}

uint64_t narrowed(const APFloat &value, const fltSemantics &format,
                  Grid &grid) {
  APFloat small = roundedTo(format, value);
  if (value.isFinite() && !small.isFinite() &&
      grid.blockState<OverflowModes>().saturates[grid.thread().index])
    small = APFloat::getLargest(format, value.isNegative());
  return small.bitcastToAPInt().getZExtValue();
}

/// The result replaces one half of argument 2.
void narrowToBytes(const fltSemantics &format, const BuiltinCall &call) {
  Taints &taints = call.machine.taints;
  std::array<Cell, 4> bytes;
  for (auto [index, byte] : enumerate(bytes)) {
    Datum operand = call.arguments[index % 2];
    if (index / 2 != call.arguments[3].zeroExtended())
      byte = byteOfWord(call.arguments[2], index, taints);
    else if (operand.taint())
      byte.taint = operand.taint();
    else
      byte.bits = narrowed(operand.real(), format, Grid::of(call.machine));
    // Poison stands for an operand that is of no interest, too.
    if (taints.isPoison(byte.taint))
      byte.taint = taints.unset(call.machine.place(), nullptr);
  }
  joinBytes(bytes, call.result, taints);
}

/// gfx942 has formats of its own, and later chips have OCP's.
Builtin onSmallFloats(const Function &declaration,
                      void (*convert)(const fltSemantics &,
                                      const BuiltinCall &)) {
  AMDGPU::IsaVersion chip = chipCalling(declaration);
  bool isOwn = chip.Major == 9 && chip.Minor == 4,
       isOcp = chip.Major >= 12 || (chip.Major == 9 && chip.Minor == 5);
  if (!isOwn && !isOcp)
    return [](const BuiltinCall &call) {
      call.machine.unsupported("the format of an 8-bit float depends on the "
                               "chip, and the target names none that has one");
    };
  const fltSemantics &format =
      declaration.getName().contains(".bf8")
          ? (isOwn ? APFloat::Float8E5M2FNUZ() : APFloat::Float8E5M2())
          : (isOwn ? APFloat::Float8E4M3FNUZ() : APFloat::Float8E4M3FN());
  return [&format, convert](const BuiltinCall &call) { convert(format, call); };
}

/// One side of a dot product, whose numbers are packed into 32 bits.
struct PackedFactors {
  Datum word;
  bool isSigned;

  int64_t at(unsigned index, unsigned count) const {
    unsigned bits = 32 / count;
    uint64_t field = word.shape->kind == Shape::Vector
                         ? word.lane(index).zeroExtended()
                         : word.zeroExtended() >> index * bits &
                               maskTrailingOnes<uint64_t>(bits);
    return isSigned ? SignExtend64(field, bits) : static_cast<int64_t>(field);
  }
};

/// The last two arguments are the addend and whether the sum saturates. If
/// there are six, each side comes after its own signedness.
Builtin integerDot(unsigned count, bool isSigned) {
  return [=](const BuiltinCall &call) {
    ArrayRef<Datum> in = call.arguments;
    if (TaintId taint = call.machine.taints.worstOf(in))
      return call.result.spoil(taint);
    auto side = [&](size_t index) {
      return in.size() == 6 ? PackedFactors{in[2 * index + 1],
                                            in[2 * index].zeroExtended() != 0}
                            : PackedFactors{in[index], isSigned};
    };
    int64_t sum = PackedFactors{in[in.size() - 2], isSigned}.at(0, 1);
    for (unsigned index : seq(count))
      sum += side(0).at(index, count) * side(1).at(index, count);
    if (in.back().zeroExtended())
      sum = isSigned ? std::clamp(sum, minIntN(32), maxIntN(32))
                     : std::min<int64_t>(sum, maxUIntN(32));
    call.result.set(sum);
  };
}

void realDot(const BuiltinCall &call) {
  ArrayRef<Datum> in = call.arguments;
  if (TaintId taint = call.machine.taints.worstOf(in))
    return call.result.spoil(taint);
  if (in.size() > 3 && in[3].zeroExtended())
    call.machine.unsupported("a clamped dot product of floats cannot be run");
  auto number = [](Datum scalar) { return scalar.real().convertToDouble(); };
  double sum = number(in[2]);
  for (uint64_t index : in[0].laneIndices())
    sum += number(in[0].lane(index)) * number(in[1].lane(index));
  setNearest(call.result, sum);
}

Builtin findOcklArithmetic(const Function &declaration) {
  StringRef name = declaration.getName();
  unsigned bits = 0;
  if (!name.consume_front("__ockl_mul_hi_") ||
      !(name.starts_with('u') || name.starts_with('i')) ||
      name.drop_front().getAsInteger(10, bits) || bits > 64 ||
      declaration.arg_size() != 2 ||
      !all_of(declaration.getFunctionType()->subtypes(),
              [&](const Type *type) { return type->isIntegerTy(bits); }))
    return nullptr;
  return multiplyLow(bits, name.starts_with('i'), bits);
}

} // namespace

Builtin findAmdArithmetic(const Function &declaration) {
  constexpr double kTurn = 2 * std::numbers::pi;
  switch (declaration.getIntrinsicID()) {
  case Intrinsic::amdgcn_exp2:
    return transcendental([](double x) { return std::exp2(x); });
  case Intrinsic::amdgcn_log:
    return transcendental([](double x) { return std::log2(x); });
  case Intrinsic::amdgcn_rcp:
    return transcendental([](double x) { return 1 / x; });
  case Intrinsic::amdgcn_rsq:
    return transcendental([](double x) { return 1 / std::sqrt(x); });
  case Intrinsic::amdgcn_sqrt:
    return transcendental([](double x) { return std::sqrt(x); });
  case Intrinsic::amdgcn_sin:
    return transcendental(
        [](double x) { return std::sin(std::fmod(x, 1) * kTurn); });
  case Intrinsic::amdgcn_cos:
    return transcendental(
        [](double x) { return std::cos(std::fmod(x, 1) * kTurn); });
  case Intrinsic::amdgcn_fmed3:
    return laneWise(takeMedian);
  case Intrinsic::amdgcn_fract:
    return laneWise(takeFraction);
  case Intrinsic::amdgcn_frexp_mant:
    return partOfFrexp(0);
  case Intrinsic::amdgcn_frexp_exp:
    return partOfFrexp(1);
  case Intrinsic::amdgcn_class:
    return laneWise(findLanes(Intrinsic::is_fpclass));
  case Intrinsic::amdgcn_ubfe:
    return extractField(/*isSigned=*/false);
  case Intrinsic::amdgcn_sbfe:
    return extractField(/*isSigned=*/true);
  case Intrinsic::amdgcn_alignbyte:
    return laneWise([](const Lanes &lanes) {
      lanes.give(
          Make_64(lanes.in[0].zeroExtended(), lanes.in[1].zeroExtended()) >>
          lanes.in[2].zeroExtended() % 4 * 8);
    });
  case Intrinsic::amdgcn_perm:
    return permuteBytes;
  case Intrinsic::amdgcn_mul_i24:
    return multiplyLow(24, /*isSigned=*/true, 0);
  case Intrinsic::amdgcn_mul_u24:
    return multiplyLow(24, /*isSigned=*/false, 0);
  case Intrinsic::amdgcn_mulhi_i24:
    return multiplyLow(24, /*isSigned=*/true, 32);
  case Intrinsic::amdgcn_mulhi_u24:
    return multiplyLow(24, /*isSigned=*/false, 32);
  case Intrinsic::amdgcn_cvt_pkrtz:
    return packTowardZero;
  case Intrinsic::amdgcn_cvt_f32_bf8:
  case Intrinsic::amdgcn_cvt_f32_fp8:
  case Intrinsic::amdgcn_cvt_pk_f32_bf8:
  case Intrinsic::amdgcn_cvt_pk_f32_fp8:
    return onSmallFloats(declaration, widenBytes);
  case Intrinsic::amdgcn_cvt_pk_bf8_f32:
  case Intrinsic::amdgcn_cvt_pk_fp8_f32:
    return onSmallFloats(declaration, narrowToBytes);
  case Intrinsic::amdgcn_s_setreg:
    return setHardwareRegister;
  case Intrinsic::amdgcn_sdot2:
    return integerDot(2, /*isSigned=*/true);
  case Intrinsic::amdgcn_udot2:
    return integerDot(2, /*isSigned=*/false);
  case Intrinsic::amdgcn_sdot4:
  case Intrinsic::amdgcn_sudot4:
    return integerDot(4, /*isSigned=*/true);
  case Intrinsic::amdgcn_udot4:
    return integerDot(4, /*isSigned=*/false);
  case Intrinsic::amdgcn_sdot8:
  case Intrinsic::amdgcn_sudot8:
    return integerDot(8, /*isSigned=*/true);
  case Intrinsic::amdgcn_udot8:
    return integerDot(8, /*isSigned=*/false);
  case Intrinsic::amdgcn_fdot2:
  case Intrinsic::amdgcn_fdot2_bf16_bf16:
  case Intrinsic::amdgcn_fdot2_f16_f16:
  case Intrinsic::amdgcn_fdot2_f32_bf16:
  case Intrinsic::amdgcn_fdot2c_f32_bf16:
    return realDot;
  default:
    return findOcklArithmetic(declaration);
  }
}

} // namespace llvmlsp::run
