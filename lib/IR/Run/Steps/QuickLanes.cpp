// Quick steps for integers of up to 64 bits, `float` and `double`.

#include "Run/Steps/Handlers.h"

#include "llvm/IR/Operator.h"

#include <cmath>

namespace llvmlsp::run {

using namespace llvm;

namespace {

// In a step on integers, `c` is 64 less the operands' width. Shifted up by
// that, they compare and overflow as the machine's own do. `number` is the mask
// of the result's width.

/// The commonest widths have handlers of their own. The others have
/// `kAnyWidth`.
constexpr unsigned kAnyWidth = 0;

template <unsigned width>
unsigned spareBits(const Step *step) {
  return width == kAnyWidth ? step->c : 64 - width;
}

template <unsigned width>
uint64_t resultMask(const Step *step) {
  return width == kAnyWidth ? step->number : maskTrailingOnes<uint64_t>(width);
}

/// Returns false for poison or a fault. `isStrict` stands for `nuw`, `exact` or
/// `disjoint`, whichever the opcode has.
template <unsigned opcode, bool isNsw, bool isStrict>
LLVM_ATTRIBUTE_ALWAYS_INLINE bool operate(uint64_t left, uint64_t right,
                                          unsigned spare, uint64_t &result) {
  uint64_t high = left << spare, unsignedResult = 0;
  auto signedHigh = static_cast<int64_t>(high);
  int64_t signedResult = 0;
  if (Instruction::isShift(opcode) && right >= 64 - spare)
    return false;
  switch (opcode) {
  case Instruction::Add:
    result = left + right;
    return !(isNsw && __builtin_add_overflow(
                          signedHigh, static_cast<int64_t>(right << spare),
                          &signedResult)) &&
           !(isStrict &&
             __builtin_add_overflow(high, right << spare, &unsignedResult));
  case Instruction::Sub:
    result = left - right;
    return !(isNsw && __builtin_sub_overflow(
                          signedHigh, static_cast<int64_t>(right << spare),
                          &signedResult)) &&
           (!isStrict || left >= right);
  case Instruction::Mul:
    result = left * right;
    return !(isNsw &&
             __builtin_mul_overflow(signedHigh, signedValue(right, spare),
                                    &signedResult)) &&
           !(isStrict && __builtin_mul_overflow(high, right, &unsignedResult));
  case Instruction::Shl:
    result = left << right;
    return (!isNsw ||
            static_cast<int64_t>(high << right) >> right == signedHigh) &&
           (!isStrict || high << right >> right == high);
  case Instruction::LShr:
  case Instruction::AShr:
    result = opcode == Instruction::LShr ? left >> right
                                         : signedValue(left, spare) >> right;
    return !isStrict || left >> right << right == left;
  case Instruction::UDiv:
  case Instruction::URem:
    if (right == 0)
      return false;
    result = opcode == Instruction::UDiv ? left / right : left % right;
    return !(isStrict && left % right);
  case Instruction::SDiv:
  case Instruction::SRem: {
    int64_t dividend = signedValue(left, spare),
            divisor = signedValue(right, spare);
    if (divisor == 0 || divisor == -1)
      return false;
    result =
        opcode == Instruction::SDiv ? dividend / divisor : dividend % divisor;
    return !(isStrict && dividend % divisor);
  }
  case Instruction::And:
    result = left & right;
    return true;
  case Instruction::Or:
    result = left | right;
    return !(isStrict && left & right);
  default:
    result = left ^ right;
    return true;
  }
}

template <unsigned opcode, unsigned width, bool isNsw, bool isStrict>
const Step *integerStep(const Step *step, Cell *slots, Machine &machine) {
  const Cell &left = cellAt(slots, step->a), &right = cellAt(slots, step->b);
  // The difference of two addresses is common, and is not an address.
  bool isPlain =
      opcode == Instruction::Sub
          ? !(left.taint | right.taint) && !left.provenance == !right.provenance
          : !(left.marks() | right.marks());
  uint64_t result = 0;
  if (LLVM_UNLIKELY((!isPlain || !operate<opcode, isNsw, isStrict>(
                                     left.bits, right.bits,
                                     spareBits<width>(step), result))))
    HAND_TO(generalStep);
  cellAt(slots, step->result) = {result & resultMask<width>(step)};
  GO_ON(step + 1);
}

template <unsigned opcode, unsigned width>
Handler integerHandler(const Instruction &instruction) {
  if (isa<OverflowingBinaryOperator>(instruction) &&
      instruction.hasNoSignedWrap())
    return instruction.hasNoUnsignedWrap()
               ? integerStep<opcode, width, true, true>
               : integerStep<opcode, width, true, false>;
  return instruction.hasPoisonGeneratingFlags()
             ? integerStep<opcode, width, false, true>
             : integerStep<opcode, width, false, false>;
}

template <typename Relation, typename Number, bool isSameSign, bool branches>
const Step *compareStep(const Step *step, Cell *slots, Machine &machine) {
  const Cell &left = cellAt(slots, step->a), &right = cellAt(slots, step->b);
  unsigned spare = std::is_signed_v<Number> || isSameSign ? step->c : 0;
  uint64_t leftHigh = left.bits << spare, rightHigh = right.bits << spare;
  if (LLVM_UNLIKELY(left.taint | right.taint ||
                    (isSameSign && (leftHigh ^ rightHigh) >> 63)))
    HAND_TO(generalStep);
  bool holds =
      Relation()(static_cast<Number>(leftHigh), static_cast<Number>(rightHigh));
  cellAt(slots, step->result) = {holds};
  const Step *next = step + 1;
  if (!branches || !countBlockQuickly(next, machine))
    GO_ON(next);
  if (holds)
    GO_ON(stepAt(next, next->b));
  GO_ON(stepAt(next, next->c));
}

template <typename Relation, bool branches>
Handler relationHandler(const ICmpInst &comparison) {
  if (comparison.hasSameSign())
    return compareStep<Relation, uint64_t, true, branches>;
  return comparison.isSigned()
             ? compareStep<Relation, int64_t, false, branches>
             : compareStep<Relation, uint64_t, false, branches>;
}

template <bool branches>
Handler compareHandler(const ICmpInst &comparison) {
  switch (comparison.getUnsignedPredicate()) {
  case CmpInst::ICMP_EQ:
    return relationHandler<std::equal_to<>, branches>(comparison);
  case CmpInst::ICMP_NE:
    return relationHandler<std::not_equal_to<>, branches>(comparison);
  case CmpInst::ICMP_ULT:
    return relationHandler<std::less<>, branches>(comparison);
  case CmpInst::ICMP_ULE:
    return relationHandler<std::less_equal<>, branches>(comparison);
  case CmpInst::ICMP_UGT:
    return relationHandler<std::greater<>, branches>(comparison);
  default:
    return relationHandler<std::greater_equal<>, branches>(comparison);
  }
}

/// `b` is the count of low bits that must hold all of the value.
template <bool isSigned, bool mustFit>
const Step *resizeStep(const Step *step, Cell *slots, Machine &machine) {
  const Cell &from = cellAt(slots, step->a);
  uint64_t value = isSigned ? signedValue(from.bits, step->c) : from.bits;
  if (LLVM_UNLIKELY(from.marks() ||
                    (mustFit && !(isSigned ? isIntN(step->b, value)
                                           : isUIntN(step->b, value)))))
    HAND_TO(generalStep);
  cellAt(slots, step->result) = {value & step->number};
  GO_ON(step + 1);
}

const Step *selectStep(const Step *step, Cell *slots, Machine &machine) {
  const Cell &condition = cellAt(slots, step->a);
  if (LLVM_UNLIKELY(condition.taint))
    HAND_TO(generalStep);
  cellAt(slots, step->result)
      .take(cellAt(slots, condition.bits ? step->b : step->c));
  GO_ON(step + 1);
}

// The steps on floats leave all that is not finite to the general step. It
// knows the fast-math flags, and its NaNs are the same on every machine.

template <typename Real, typename Operation>
const Step *realStep(const Step *step, Cell *slots, Machine &machine) {
  const Cell &left = cellAt(slots, step->a), &right = cellAt(slots, step->b);
  Real result = Operation()(realIn<Real>(left), realIn<Real>(right));
  if (LLVM_UNLIKELY(left.taint | right.taint || !std::isfinite(result) ||
                    !std::isfinite(realIn<Real>(right))))
    HAND_TO(generalStep);
  cellAt(slots, step->result) = cellOf(result);
  GO_ON(step + 1);
}

/// `number` is the predicate, which has a bit for each relation.
template <typename Real>
const Step *compareRealStep(const Step *step, Cell *slots, Machine &machine) {
  const Cell &leftCell = cellAt(slots, step->a),
             &rightCell = cellAt(slots, step->b);
  Real left = realIn<Real>(leftCell), right = realIn<Real>(rightCell);
  if (LLVM_UNLIKELY(leftCell.taint | rightCell.taint || !std::isfinite(left) ||
                    !std::isfinite(right)))
    HAND_TO(generalStep);
  uint64_t relation = left < right   ? CmpInst::FCMP_OLT
                      : left > right ? CmpInst::FCMP_OGT
                                     : CmpInst::FCMP_OEQ;
  cellAt(slots, step->result) = {(step->number & relation) != 0};
  GO_ON(step + 1);
}

template <typename From, typename To, typename Operation>
const Step *unaryRealStep(const Step *step, Cell *slots, Machine &machine) {
  const Cell &from = cellAt(slots, step->a);
  auto result = static_cast<To>(Operation()(realIn<From>(from)));
  if (LLVM_UNLIKELY(from.taint || !std::isfinite(result)))
    HAND_TO(generalStep);
  cellAt(slots, step->result) = cellOf(result);
  GO_ON(step + 1);
}

/// An unsigned number goes this way too while its top bit is clear.
template <typename Real, bool isSigned>
const Step *toRealStep(const Step *step, Cell *slots, Machine &machine) {
  const Cell &from = cellAt(slots, step->a);
  int64_t value = signedValue(from.bits, step->c);
  if (LLVM_UNLIKELY(from.taint || (!isSigned && value < 0)))
    HAND_TO(generalStep);
  cellAt(slots, step->result) = cellOf(static_cast<Real>(value));
  GO_ON(step + 1);
}

/// `b` is the result's width.
template <typename Real, bool isSigned>
const Step *toIntegerStep(const Step *step, Cell *slots, Machine &machine) {
  const Cell &from = cellAt(slots, step->a);
  Real value = realIn<Real>(from);
  auto bound = static_cast<Real>(uint64_t{1} << (step->b - 1));
  if (LLVM_UNLIKELY(from.taint ||
                    !(value < bound && value >= (isSigned ? -bound : 0))))
    HAND_TO(generalStep);
  cellAt(slots, step->result) = {static_cast<int64_t>(value) & step->number};
  GO_ON(step + 1);
}

template <typename Real>
Step quickRealLane(const Instruction &instruction, const Shape &result,
                   Step step) {
  switch (instruction.getOpcode()) {
  case Instruction::FAdd:
    return {realStep<Real, std::plus<>>};
  case Instruction::FSub:
    return {realStep<Real, std::minus<>>};
  case Instruction::FMul:
    return {realStep<Real, std::multiplies<>>};
  case Instruction::FDiv:
    return {realStep<Real, std::divides<>>};
  case Instruction::FNeg:
    return {unaryRealStep<Real, Real, std::negate<>>};
  case Instruction::FCmp:
    return {.run = compareRealStep<Real>,
            .number = cast<CmpInst>(instruction).getPredicate()};
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return {result.type->isFloatTy() ? unaryRealStep<Real, float, std::identity>
            : result.type->isDoubleTy()
                ? unaryRealStep<Real, double, std::identity>
                : nullptr};
  case Instruction::FPToSI:
    step.run = toIntegerStep<Real, true>;
    return step;
  case Instruction::FPToUI:
    step.run = toIntegerStep<Real, false>;
    return step;
  default:
    return {};
  }
}

template <bool isSigned>
Handler toRealHandler(const Shape &result) {
  return result.type->isFloatTy()    ? toRealStep<float, isSigned>
         : result.type->isDoubleTy() ? toRealStep<double, isSigned>
                                     : nullptr;
}

template <unsigned opcode>
Handler arithmeticHandler(const Instruction &instruction, const Shape &result) {
  return result.bits == 64   ? integerHandler<opcode, 64>(instruction)
         : result.bits == 32 ? integerHandler<opcode, 32>(instruction)
                             : integerHandler<opcode, kAnyWidth>(instruction);
}

Handler quickIntegerHandler(const Instruction &instruction,
                            const Shape &result) {
  switch (instruction.getOpcode()) {
#define INTEGER_CASE(opcode)                                                   \
  case Instruction::opcode:                                                    \
    return arithmeticHandler<Instruction::opcode>(instruction, result);
    INTEGER_CASE(Add)
    INTEGER_CASE(Sub)
    INTEGER_CASE(Mul)
    INTEGER_CASE(Shl)
    INTEGER_CASE(LShr)
    INTEGER_CASE(AShr)
    INTEGER_CASE(UDiv)
    INTEGER_CASE(URem)
    INTEGER_CASE(SDiv)
    INTEGER_CASE(SRem)
    INTEGER_CASE(And)
    INTEGER_CASE(Or)
    INTEGER_CASE(Xor)
#undef INTEGER_CASE
  case Instruction::ICmp:
    return compareHandler<false>(cast<ICmpInst>(instruction));
  case Instruction::SExt:
    return resizeStep<true, false>;
  case Instruction::ZExt:
    return instruction.hasNonNeg() ? resizeStep<false, true>
                                   : resizeStep<false, false>;
  case Instruction::Trunc:
    if (instruction.hasNoUnsignedWrap())
      return resizeStep<false, true>;
    return instruction.hasNoSignedWrap() ? resizeStep<true, true>
                                         : resizeStep<false, false>;
  case Instruction::SIToFP:
    return toRealHandler<true>(result);
  case Instruction::UIToFP:
    return toRealHandler<false>(result);
  default:
    return nullptr;
  }
}

} // namespace

Handler branchingHandler(const ICmpInst &comparison) {
  return compareHandler<true>(comparison);
}

Step quickLane(const Instruction &instruction, const Shape &operand,
               const Shape &result) {
  if (operand.cells != 1 || result.cells != 1 || !result.isScalar())
    return {};
  if (isa<SelectInst>(instruction))
    return {instruction.hasPoisonGeneratingFlags() ? nullptr : selectStep};

  Step step = {.b = static_cast<Slot>(result.bits),
               .c = static_cast<Slot>(64 - operand.bits),
               .number = maskTrailingOnes<uint64_t>(result.bits)};
  if (operand.type->isFloatTy())
    return quickRealLane<float>(instruction, result, step);
  if (operand.type->isDoubleTy())
    return quickRealLane<double>(instruction, result, step);
  step.run = quickIntegerHandler(instruction, result);
  // With these flags, the top bit of the narrower type must be clear too.
  if (isa<ZExtInst>(instruction))
    step.b = operand.bits - 1;
  else if (isa<TruncInst>(instruction) && instruction.hasNoUnsignedWrap() &&
           instruction.hasNoSignedWrap())
    step.b = result.bits - 1;
  return step;
}

} // namespace llvmlsp::run
