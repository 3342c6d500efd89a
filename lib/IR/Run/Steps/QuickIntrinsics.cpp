// Quick steps for the commonest intrinsics, on the types of the other quick
// steps.

#include "Run/Steps/Handlers.h"

#include <cmath>

namespace llvmlsp::run {

using namespace llvm;

namespace {

// In a step on integers, `number` is their width.

/// Returns false where the result may be poison.
template <Intrinsic::ID id>
bool operateOnIntegers(uint64_t first, uint64_t second, uint64_t third,
                       unsigned width, uint64_t &result) {
  unsigned spare = 64 - width;
  bool isLess = signedValue(first, spare) < signedValue(second, spare);
  switch (id) {
  case Intrinsic::smin:
  case Intrinsic::smax:
    result = isLess == (id == Intrinsic::smin) ? first : second;
    return true;
  case Intrinsic::umin:
  case Intrinsic::umax:
    result = (first < second) == (id == Intrinsic::umin) ? first : second;
    return true;
  case Intrinsic::abs:
    result = signedValue(first, spare) < 0 ? -first : first;
    return first != uint64_t{1} << (width - 1);
  case Intrinsic::ctpop:
    result = llvm::popcount(first);
    return true;
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
    result = id == Intrinsic::ctlz ? llvm::countl_zero(first) - spare
                                   : llvm::countr_zero(first);
    return first != 0;
  default:
    if (third == 0 || third >= width)
      return false;
    uint64_t left = id == Intrinsic::fshl ? third : width - third;
    result = first << left | second >> (width - left);
    return true;
  }
}

/// The commonest widths are fixed. For the others, `fixedWidth` is 0.
template <Intrinsic::ID id, unsigned fixedWidth>
const Step *integerIntrinsicStep(const Step *step, Cell *slots,
                                 Machine &machine) {
  const Cell &first = cellAt(slots, step->a), &second = cellAt(slots, step->b),
             &third = cellAt(slots, step->c);
  unsigned width = fixedWidth ? fixedWidth : step->number;
  bool isShift = id == Intrinsic::fshl || id == Intrinsic::fshr;
  uint64_t result = 0;
  if (LLVM_UNLIKELY(first.marks() | second.marks() |
                        (isShift ? third.marks() : 0) ||
                    !operateOnIntegers<id>(first.bits, second.bits, third.bits,
                                           width, result)))
    HAND_TO(generalStep);
  cellAt(slots, step->result) = {result & ~uint64_t{0} >> (64 - width)};
  GO_ON(step + 1);
}

/// Returns something that is not finite where the general step must decide.
template <Intrinsic::ID id, typename Real>
Real operateOnReals(Real first, Real second, Real third) {
  constexpr Real kUndecided = std::numeric_limits<Real>::infinity();
  switch (id) {
  case Intrinsic::fabs:
    return std::fabs(first);
  case Intrinsic::sqrt:
    return first < 0 ? kUndecided : std::sqrt(first);
  case Intrinsic::floor:
    return std::floor(first);
  case Intrinsic::ceil:
    return std::ceil(first);
  case Intrinsic::fma:
    return std::fma(first, second, third);
  case Intrinsic::fmuladd: {
    // The test also keeps our own compiler from fusing the two.
    Real product = first * second;
    return std::isfinite(product) ? product + third : kUndecided;
  }
  default:
    if (!std::isfinite(first) || !std::isfinite(second))
      return kUndecided;
    bool isLess = first == second ? std::signbit(first) : first < second;
    return isLess == (id == Intrinsic::minimum) ? first : second;
  }
}

template <Intrinsic::ID id, typename Real>
const Step *realIntrinsicStep(const Step *step, Cell *slots, Machine &machine) {
  const Cell &first = cellAt(slots, step->a), &second = cellAt(slots, step->b),
             &third = cellAt(slots, step->c);
  Real result = operateOnReals<id>(realIn<Real>(first), realIn<Real>(second),
                                   realIn<Real>(third));
  if (LLVM_UNLIKELY(first.taint | second.taint | third.taint ||
                    !std::isfinite(result)))
    HAND_TO(generalStep);
  cellAt(slots, step->result) = cellOf(result);
  GO_ON(step + 1);
}

template <Intrinsic::ID... ids>
Handler integerHandlerAmong(Intrinsic::ID id, uint64_t width) {
  Handler found = nullptr;
  ((found = id != ids     ? found
            : width == 64 ? integerIntrinsicStep<ids, 64>
            : width == 32 ? integerIntrinsicStep<ids, 32>
                          : integerIntrinsicStep<ids, 0>),
   ...);
  return found;
}

template <typename Real, Intrinsic::ID... ids>
Handler realHandlerAmong(Intrinsic::ID id) {
  Handler found = nullptr;
  ((found = id == ids ? realIntrinsicStep<ids, Real> : found), ...);
  return found;
}

template <typename Real>
Handler realHandler(Intrinsic::ID id) {
  // These intrinsics differ only on NaNs.
  if (id == Intrinsic::minnum || id == Intrinsic::minimumnum)
    id = Intrinsic::minimum;
  if (id == Intrinsic::maxnum || id == Intrinsic::maximumnum)
    id = Intrinsic::maximum;
  return realHandlerAmong<Real, Intrinsic::fabs, Intrinsic::sqrt,
                          Intrinsic::floor, Intrinsic::ceil, Intrinsic::fma,
                          Intrinsic::fmuladd, Intrinsic::minimum,
                          Intrinsic::maximum>(id);
}

bool hasDemands(const CallBase &call) {
  ValuePromise promise;
  for (AttributeSet attributes : call.getAttributes())
    promise.add(attributes);
  return promise.isDemanding();
}

} // namespace

Step quickIntrinsicLane(const CallBase &call, const Shape &lane) {
  Intrinsic::ID id = call.getIntrinsicID();
  if (lane.cells != 1 || hasDemands(call))
    return {};
  if (lane.kind == Shape::Integer)
    return {
        .run = integerHandlerAmong<
            Intrinsic::smin, Intrinsic::smax, Intrinsic::umin, Intrinsic::umax,
            Intrinsic::abs, Intrinsic::ctpop, Intrinsic::ctlz, Intrinsic::cttz,
            Intrinsic::fshl, Intrinsic::fshr>(id, lane.bits),
        .number = lane.bits};
  return {lane.type->isFloatTy()    ? realHandler<float>(id)
          : lane.type->isDoubleTy() ? realHandler<double>(id)
                                    : nullptr};
}

} // namespace llvmlsp::run
