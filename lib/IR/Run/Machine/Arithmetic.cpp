// One lane of arithmetic or of a cast.

#include "Run/Machine/Compute.h"
#include "Run/Machine/Machine.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/IR/Operator.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr auto kToNearest = APFloat::rmNearestTiesToEven;

void requireDivisible(unsigned opcode, Datum left, Datum right,
                      Machine &machine) {
  if (TaintId taint = right.taint();
      machine.taints.isPoison(taint) ||
      !machine.taints.knownBitsOf(right).isNonZero()) {
    machine.requireDefined(taint, "the divisor");
    machine.fault(Code::DivisionByZero, "this divides " +
                                            describe(left, machine.taints) +
                                            " by zero");
  }
  if ((opcode == Instruction::SDiv || opcode == Instruction::SRem) &&
      !left.taint() && left.integer().isMinSignedValue() &&
      right.integer().isAllOnes())
    machine.fault(Code::DivisionOverflow,
                  "this divides " + describe(left, machine.taints) +
                      " by -1, and the quotient does not fit");
}

KnownBits partlyKnownResult(unsigned opcode, const KnownBits &left,
                            const KnownBits &right) {
  switch (opcode) {
  case Instruction::Add:
    return KnownBits::add(left, right);
  case Instruction::Sub:
    return KnownBits::sub(left, right);
  case Instruction::Mul:
    return KnownBits::mul(left, right);
  case Instruction::And:
    return left & right;
  case Instruction::Or:
    return left | right;
  case Instruction::Xor:
    return left ^ right;
  case Instruction::Shl:
    return KnownBits::shl(left, right);
  case Instruction::LShr:
    return KnownBits::lshr(left, right);
  case Instruction::AShr:
    return KnownBits::ashr(left, right);
  case Instruction::UDiv:
    return KnownBits::udiv(left, right);
  case Instruction::URem:
    return KnownBits::urem(left, right);
  default:
    return KnownBits(left.getBitWidth());
  }
}

/// What an operation gives, and which of its flags would be broken.
struct IntegerOutcome {
  APInt value = APInt();
  bool wrapsSigned = false, wrapsUnsigned = false, isInexact = false;
};

IntegerOutcome outcomeOf(unsigned opcode, const APInt &left,
                         const APInt &right) {
  auto wrapping = [&](auto ifSigned, auto ifUnsigned) {
    IntegerOutcome outcome;
    std::ignore = (left.*ifSigned)(right, outcome.wrapsSigned);
    outcome.value = (left.*ifUnsigned)(right, outcome.wrapsUnsigned);
    return outcome;
  };
  using Operation = APInt (APInt::*)(const APInt &, bool &) const;
  switch (opcode) {
  case Instruction::Add:
    return wrapping(&APInt::sadd_ov, &APInt::uadd_ov);
  case Instruction::Sub:
    return wrapping(&APInt::ssub_ov, &APInt::usub_ov);
  case Instruction::Mul:
    return wrapping(&APInt::smul_ov, &APInt::umul_ov);
  case Instruction::Shl:
    return wrapping(Operation{&APInt::sshl_ov}, Operation{&APInt::ushl_ov});
  case Instruction::LShr:
  case Instruction::AShr:
    return {.value = opcode == Instruction::LShr ? left.lshr(right)
                                                 : left.ashr(right),
            .isInexact = right.ugt(left.countr_zero())};
  case Instruction::UDiv:
    return {.value = left.udiv(right), .isInexact = !left.urem(right).isZero()};
  case Instruction::SDiv:
    return {.value = left.sdiv(right), .isInexact = !left.srem(right).isZero()};
  case Instruction::URem:
    return {left.urem(right)};
  case Instruction::SRem:
    return {left.srem(right)};
  case Instruction::And:
    return {left & right};
  case Instruction::Or:
    return {left | right};
  default:
    return {left ^ right};
  }
}

const char *brokenFlag(const Instruction &flags, const IntegerOutcome &outcome,
                       Datum left, Datum right) {
  if (outcome.wrapsSigned && flags.hasNoSignedWrap())
    return "the result wraps as a signed number, which 'nsw' rules out";
  if (outcome.wrapsUnsigned && flags.hasNoUnsignedWrap())
    return "the result wraps as an unsigned number, which 'nuw' rules out";
  if (outcome.isInexact && flags.isExact())
    return "something remains, which 'exact' rules out";
  if (const auto *bitwise = dyn_cast<PossiblyDisjointInst>(&flags);
      bitwise && bitwise->isDisjoint() &&
      left.integer().intersects(right.integer()))
    return "its operands share a bit, which 'disjoint' rules out";
  return nullptr;
}

const char *brokenFlagOfCast(const Instruction &flags, const APInt &from,
                             unsigned width) {
  if (isa<PossiblyNonNegInst>(flags) && flags.hasNonNeg() && from.isNegative())
    return "its operand is negative, which 'nneg' rules out";
  if (!isa<TruncInst>(flags))
    return nullptr;
  if (flags.hasNoSignedWrap() && !from.isSignedIntN(width))
    return "the signed value does not fit, which 'nsw' rules out";
  if (flags.hasNoUnsignedWrap() && !from.isIntN(width))
    return "the unsigned value does not fit, which 'nuw' rules out";
  return nullptr;
}

} // namespace

void inheritProvenance(ArrayRef<Datum> operands, Datum result,
                       Machine &machine) {
  ProvenanceId inherited = 0;
  for (Datum operand : operands) {
    ProvenanceId id = operand.cell().provenance;
    const Provenance *provenance = machine.memory.objects.find(id);
    if (!provenance || !provenance->holds(result.zeroExtended()))
      continue;
    if (inherited && inherited != id)
      return;
    inherited = id;
  }
  result.cell().provenance = inherited;
}

void computeInteger(unsigned opcode, const Instruction *flags, Datum left,
                    Datum right, Datum result, Machine &machine) {
  Taints &taints = machine.taints;
  // A GPU does not trap, and a kernel divides in the lanes that are masked off
  // too.
  if (Instruction::isIntDivRem(opcode) && machine.concurrency &&
      (right.taint() || right.integer().isZero()))
    return result.spoil(right.taint() ? taints.worstOf({left, right})
                                      : machine.poison("it divides by zero",
                                                       {left, right},
                                                       Code::DivisionByZero));
  if (Instruction::isIntDivRem(opcode))
    requireDivisible(opcode, left, right, machine);
  TaintId taint = taints.worstOf({left, right});
  if (taints.isPoison(taint) || (Instruction::isShift(opcode) && right.taint()))
    return result.spoil(taint);
  if (Instruction::isShift(opcode) && right.integer().uge(left.width()))
    return result.spoil(machine.poison("it shifts by its width or more",
                                       {left, right}, Code::ShiftTooWide));
  if (taint)
    return taints.assign(result,
                         partlyKnownResult(opcode, taints.knownBitsOf(left),
                                           taints.knownBitsOf(right)),
                         taint);

  IntegerOutcome outcome = outcomeOf(opcode, left.integer(), right.integer());
  if (const char *breach =
          flags ? brokenFlag(*flags, outcome, left, right) : nullptr)
    return result.spoil(machine.poison(breach, {left, right}));
  result.set(outcome.value);
  inheritProvenance({left, right}, result, machine);
}

void computeFloat(unsigned opcode, Datum left, Datum right, Datum result,
                  Machine &machine) {
  if (TaintId taint = machine.taints.worstOf({left, right}))
    return result.spoil(taint);
  APFloat value = left.real();
  switch (opcode) {
  case Instruction::FAdd:
    value.add(right.real(), kToNearest);
    break;
  case Instruction::FSub:
    value.subtract(right.real(), kToNearest);
    break;
  case Instruction::FMul:
    value.multiply(right.real(), kToNearest);
    break;
  case Instruction::FDiv:
    value.divide(right.real(), kToNearest);
    break;
  default:
    value.mod(right.real());
  }
  result.set(value);
}

void computeCast(unsigned opcode, const Instruction *flags, Datum from,
                 Datum result, Machine &machine) {
  Taints &taints = machine.taints;
  TaintId taint = taints.worstOf(from);
  bool hasFloat =
      from.shape->kind == Shape::Float || result.shape->kind == Shape::Float;
  if (taint && (hasFloat || taints.isPoison(taint)))
    return result.spoil(taint);
  if (const char *breach =
          flags && !taint
              ? brokenFlagOfCast(*flags, from.integer(), result.width())
              : nullptr)
    return result.spoil(machine.poison(breach, from));

  bool isLossless = false;
  if (!hasFloat) {
    KnownBits bits = taints.knownBitsOf(from);
    taints.assign(result,
                  opcode == Instruction::SExt
                      ? bits.sext(result.width())
                      : bits.zextOrTrunc(result.width()),
                  taint);
    if (result.zeroExtended() == from.zeroExtended())
      result.cell().provenance = from.cell().provenance;
  } else if (result.shape->kind != Shape::Float) {
    APSInt whole(result.width(), /*isUnsigned=*/opcode == Instruction::FPToUI);
    if (from.real().convertToInteger(whole, APFloat::rmTowardZero,
                                     &isLossless) == APFloat::opInvalidOp)
      return result.spoil(
          machine.poison("the number does not fit in the integer", from));
    result.set(whole);
  } else if (from.shape->kind == Shape::Float) {
    APFloat value = from.real();
    value.convert(result.shape->type->getFltSemantics(), kToNearest,
                  &isLossless);
    result.set(value);
  } else {
    APFloat value(result.shape->type->getFltSemantics());
    value.convertFromAPInt(from.integer(), opcode == Instruction::SIToFP,
                           kToNearest);
    result.set(value);
  }
}

void applyFastMath(const Instruction &instruction, ArrayRef<Datum> operands,
                   Datum result, Machine &machine) {
  if (!isa<FPMathOperator>(instruction) ||
      !(instruction.hasNoNaNs() || instruction.hasNoInfs()) || result.taint())
    return;
  for (Datum value : concat<const Datum>(operands, ArrayRef(result))) {
    if (value.shape->kind != Shape::Float || value.taint())
      continue;
    if (instruction.hasNoNaNs() && value.real().isNaN())
      return result.spoil(machine.poison(
          "it meets or makes a NaN, which 'nnan' rules out", operands));
    if (instruction.hasNoInfs() && value.real().isInfinity())
      return result.spoil(machine.poison(
          "it meets or makes an infinity, which 'ninf' rules out", operands));
  }
}

} // namespace llvmlsp::run
