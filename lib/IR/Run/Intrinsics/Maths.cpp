// The functions on floats that LLVM, C and the GPUs' libraries have in common.

#include "Run/Intrinsics/Lanes.h"
#include "Run/Machine/Compute.h"

#include "llvm/ADT/APSInt.h"

#include <cmath>

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr auto kToNearest = APFloat::rmNearestTiesToEven;

template <typename Real>
const fltSemantics &semanticsOf() {
  constexpr int kDigits = std::numeric_limits<Real>::digits;
  return kDigits == 24   ? APFloat::IEEEsingle()
         : kDigits == 53 ? APFloat::IEEEdouble()
         : kDigits == 64 ? APFloat::x87DoubleExtended()
                         : APFloat::IEEEquad();
}

APFloat converted(APFloat value, const fltSemantics &semantics) {
  bool isLossy = false;
  value.convert(semantics, kToNearest, &isLossy);
  return value;
}

template <typename Real>
Real toHost(Datum scalar) {
  APInt bits = converted(scalar.real(), semanticsOf<Real>()).bitcastToAPInt();
  Real value = 0;
  StoreIntToMemory(bits, reinterpret_cast<uint8_t *>(&value),
                   bits.getBitWidth() / 8);
  return value;
}

template <typename Real>
void setFromHost(Datum scalar, Real value) {
  APInt bits(APFloat::getSizeInBits(semanticsOf<Real>()), 0);
  LoadIntFromMemory(bits, reinterpret_cast<const uint8_t *>(&value),
                    bits.getBitWidth() / 8);
  scalar.set(converted({semanticsOf<Real>(), bits},
                       scalar.shape->type->getFltSemantics()));
}

/// Has the C library that we are built with do it, in the narrowest of its
/// types that holds the operands. `operation` is generic.
template <typename Operation>
LaneFunction onHost(Operation operation) {
  return [=](const Lanes &lanes) {
    auto tryIn = [&]<typename Real>(Real) {
      if (!APFloat::isRepresentableBy(
              lanes.in[0].shape->type->getFltSemantics(), semanticsOf<Real>()))
        return false;
      Real first = toHost<Real>(lanes.in[0]);
      if constexpr (std::invocable<Operation, Real>)
        setFromHost<Real>(lanes.out[0], operation(first));
      else
        setFromHost<Real>(lanes.out[0],
                          operation(first, toHost<Real>(lanes.in[1])));
      return true;
    };
    if (!tryIn(0.0F) && !tryIn(0.0) && !tryIn(0.0L))
      lanes.machine.unsupported(
          "this function cannot be computed for floats of this type");
  };
}

LaneFunction binary(APFloat (*operation)(const APFloat &, const APFloat &)) {
  return [=](const Lanes &lanes) {
    lanes.give(operation(lanes.real(0), lanes.real(1)));
  };
}

LaneFunction rounding(RoundingMode mode) {
  return [=](const Lanes &lanes) {
    APFloat value = lanes.real(0);
    value.roundToIntegral(mode);
    if (lanes.out[0].shape->kind == Shape::Float)
      return lanes.give(value);
    APSInt whole(lanes.out[0].width(), /*isUnsigned=*/false);
    bool isExact = false;
    // The result is then unspecified, and this is what x86 gives.
    if (value.convertToInteger(whole, mode, &isExact) == APFloat::opInvalidOp)
      whole = APInt::getSignedMinValue(whole.getBitWidth());
    lanes.give(whole);
  };
}

void fusedMultiplyAdd(const Lanes &lanes) {
  APFloat value = lanes.real(0);
  value.fusedMultiplyAdd(lanes.real(1), lanes.real(2), kToNearest);
  lanes.give(value);
}

/// It multiplies in the order of compiler-rt's and libgcc's.
void integerPower(const Lanes &lanes) {
  APFloat base = lanes.real(0), one = APFloat::getOne(base.getSemantics()),
          power = one;
  for (uint64_t rest = lanes.integer(1).abs().getZExtValue(); rest;
       rest /= 2, base = base * base)
    if (rest % 2)
      power = power * base;
  lanes.give(lanes.integer(1).isNegative() ? one / power : power);
}

void scale(const Lanes &lanes) {
  constexpr int64_t kBeyondAnyRange = 1 << 20;
  lanes.give(
      scalbn(lanes.real(0),
             static_cast<int>(std::clamp(lanes.in[1].signExtended(),
                                         -kBeyondAnyRange, kBeyondAnyRange)),
             kToNearest));
}

void splitExponent(const Lanes &lanes) {
  int exponent = 0;
  lanes.give(frexp(lanes.real(0), exponent, kToNearest));
  lanes.out[1].set(lanes.real(0).isFinite() ? exponent : 0);
}

void splitFraction(const Lanes &lanes) {
  APFloat value = lanes.real(0), whole = value;
  whole.roundToIntegral(APFloat::rmTowardZero);
  lanes.give(APFloat::copySign(value.isInfinity()
                                   ? APFloat::getZero(value.getSemantics())
                                   : value - whole,
                               value));
  lanes.out[1].set(whole);
}

void sineAndCosine(const Lanes &lanes) {
  findMathsLanes("sin")(lanes);
  findMathsLanes("cos")({lanes.machine, lanes.in, lanes.out.drop_front()});
}

struct MathsFunction {
  StringRef name, kinds;
  LaneFunction lanes;
};

std::vector<MathsFunction> makeAll() {
#define UNARY(name) {#name, "f:f", onHost([](auto x) { return std::name(x); })}
#define BINARY(name)                                                           \
  {                                                                            \
    #name, "f:ff", onHost([](auto x, auto y) { return std::name(x, y); })      \
  }
  return {
      UNARY(sqrt),
      UNARY(cbrt),
      UNARY(sin),
      UNARY(cos),
      UNARY(tan),
      UNARY(asin),
      UNARY(acos),
      UNARY(atan),
      UNARY(sinh),
      UNARY(cosh),
      UNARY(tanh),
      UNARY(asinh),
      UNARY(acosh),
      UNARY(atanh),
      UNARY(exp),
      UNARY(exp2),
      UNARY(expm1),
      UNARY(log),
      UNARY(log2),
      UNARY(log10),
      UNARY(log1p),
      UNARY(logb),
      UNARY(erf),
      UNARY(erfc),
      UNARY(tgamma),
      UNARY(lgamma),
      BINARY(pow),
      BINARY(atan2),
      BINARY(hypot),
      BINARY(fdim),
      BINARY(fmod),
      BINARY(remainder),
      {"exp10", "f:f",
       onHost([](auto x) { return std::pow(decltype(x){10}, x); })},
      {"rsqrt", "f:f", onHost([](auto x) { return 1 / std::sqrt(x); })},
      {"nextafter", "f:ff",
       [](const Lanes &lanes) {
         APFloat value = lanes.real(0), goal = lanes.real(1);
         if (value < goal || value > goal)
           value.next(/*nextDown=*/value > goal);
         else if (!value.isNaN())
           value = goal;
         lanes.give(value);
       }},
      {"fabs", "f:f",
       [](const Lanes &lanes) { lanes.give(abs(lanes.real(0))); }},
      {"copysign", "f:ff",
       [](const Lanes &lanes) {
         lanes.give(APFloat::copySign(lanes.real(0), lanes.real(1)));
       }},
      {"canonicalize", "f:f",
       [](const Lanes &lanes) {
         lanes.give(lanes.real(0).isNaN() ? lanes.real(0).makeQuiet()
                                          : lanes.real(0));
       }},
      {"floor", "f:f", rounding(APFloat::rmTowardNegative)},
      {"ceil", "f:f", rounding(APFloat::rmTowardPositive)},
      {"trunc", "f:f", rounding(APFloat::rmTowardZero)},
      {"round", "f:f", rounding(APFloat::rmNearestTiesToAway)},
      {"lround", "i:f", rounding(APFloat::rmNearestTiesToAway)},
      {"llround", "i:f", rounding(APFloat::rmNearestTiesToAway)},
      {"roundeven", "f:f", rounding(kToNearest)},
      {"nearbyint", "f:f", rounding(kToNearest)},
      {"rint", "f:f", rounding(kToNearest)},
      {"lrint", "i:f", rounding(kToNearest)},
      {"llrint", "i:f", rounding(kToNearest)},
      {"fmin", "f:ff", binary(minnum)},
      {"fmax", "f:ff", binary(maxnum)},
      {"minnum", "f:ff", binary(minnum)},
      {"maxnum", "f:ff", binary(maxnum)},
      {"minimum", "f:ff", binary(minimum)},
      {"maximum", "f:ff", binary(maximum)},
      {"minimumnum", "f:ff", binary(minimumnum)},
      {"maximumnum", "f:ff", binary(maximumnum)},
      {"fma", "f:fff", fusedMultiplyAdd},
      // A target may fuse it or not.
      {"fmuladd", "f:fff",
       [](const Lanes &lanes) {
         lanes.give(lanes.real(0) * lanes.real(1) + lanes.real(2));
       }},
      {"powi", "f:fi", integerPower},
      {"ldexp", "f:fi", scale},
      {"scalbn", "f:fi", scale},
      {"frexp", "f:fp", splitExponent},
      {"modf", "f:fp", splitFraction},
      {"sincos", "v:fpp", sineAndCosine},
  };
#undef UNARY
#undef BINARY
}

const MathsFunction &named(StringRef name) {
  static const std::vector<MathsFunction> all = makeAll();
  static const MathsFunction none;
  auto found = std::ranges::find(all, name, &MathsFunction::name);
  return found == all.end() ? none : *found;
}

} // namespace

LaneFunction findMathsLanes(StringRef name) { return named(name).lanes; }

StringRef mathsKindsOf(StringRef name) { return named(name).kinds; }

} // namespace llvmlsp::run
