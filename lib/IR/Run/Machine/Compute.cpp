#include "Run/Machine/Compute.h"

#include "Run/Machine/Machine.h"
#include "Run/Values/Reinterpret.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Instructions.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

void compare(const CmpInst &instruction, Datum left, Datum right, Datum result,
             Machine &machine) {
  Taints &taints = machine.taints;
  CmpInst::Predicate predicate = instruction.getPredicate();
  TaintId taint = taints.worstOf({left, right});
  if (taints.isPoison(taint) || (taint && instruction.isFPPredicate()))
    return result.spoil(taint);
  if (instruction.isFPPredicate())
    return result.set(FCmpInst::compare(left.real(), right.real(), predicate));
  if (!taint && cast<ICmpInst>(instruction).hasSameSign() &&
      left.integer().isNegative() != right.integer().isNegative())
    return result.spoil(machine.poison(
        "the signs differ, which 'samesign' rules out", {left, right}));
  std::optional<bool> holds = ICmpInst::compare(
      taints.knownBitsOf(left), taints.knownBitsOf(right), predicate);
  holds ? result.set(*holds) : result.spoil(taint);
}

void select(Datum condition, Datum ifTrue, Datum ifFalse, Datum result,
            Taints &taints) {
  TaintId taint = taints.worstOf(condition);
  if (!taint)
    return result.copyFrom(condition.zeroExtended() ? ifTrue : ifFalse);
  if (taints.isPoison(taint) || result.shape->kind != Shape::Integer ||
      taints.isPoison(taints.worstOf({ifTrue, ifFalse})))
    return result.spoil(taint);
  taints.assign(
      result,
      taints.knownBitsOf(ifTrue).intersectWith(taints.knownBitsOf(ifFalse)),
      taint);
}

/// Follows the steps of LangRef's rules for `nusw`, `nuw` and `inbounds`.
void offsetPointer(const GetElementPtrInst &gep, ArrayRef<Datum> operands,
                   Datum result, Machine &machine) {
  if (TaintId taint = machine.taints.worstOf(operands))
    return result.spoil(taint);
  Cell base = operands.front().cell();
  unsigned width = machine.layout.getIndexTypeSizeInBits(result.shape->type);
  const Provenance *bounds = machine.memory.objects.find(base.provenance);
  if (bounds && bounds->object->kind >= Object::Instructions)
    bounds = nullptr;

  APInt whole = operands.front().integer(), address = whole.trunc(width),
        total(width, 0);
  bool wrapsSigned = false, wrapsUnsigned = false, leavesBounds = false;
  auto type = gep_type_begin(gep);
  for (Datum index : operands.drop_front()) {
    APInt count = index.integer().sextOrTrunc(width), stride(width, 1);
    if (StructType *record = type.getStructTypeOrNull())
      count = machine.shapes.of(record).part(index.zeroExtended()).byte;
    else
      stride = machine.shapes.valueOf(
          type.getSequentialElementStride(machine.layout));
    ++type;
    std::array<bool, 3> signedWraps = {}, unsignedWraps = {};
    APInt offset = count.smul_ov(stride, signedWraps[0]);
    std::ignore = count.umul_ov(stride, unsignedWraps[0]);
    std::ignore = total.sadd_ov(offset, signedWraps[1]);
    total = total.uadd_ov(offset, unsignedWraps[1]);
    APInt next = address.uadd_ov(offset, unsignedWraps[2]);
    signedWraps[2] = unsignedWraps[2] != offset.isNegative();
    wrapsSigned |=
        is_contained(signedWraps, true) || !index.integer().isSignedIntN(width);
    wrapsUnsigned |=
        is_contained(unsignedWraps, true) || !index.integer().isIntN(width);
    if (!offset.isZero())
      leavesBounds |= bounds ? !bounds->holds(address.getZExtValue()) ||
                                   !bounds->holds(next.getZExtValue())
                             : base.bits == 0 && gep.getAddressSpace() == 0;
    address = next;
  }

  auto spoil = [&](const char *reason) {
    result.spoil(
        machine.poison(reason, operands.drop_front(), Code::GepPoison));
  };
  if (gep.isInBounds() && leavesBounds)
    return result.spoil(machine.taints.outOfBounds(
        machine.place(), bounds ? bounds->object->birth : nullptr, [&] {
          return bounds
                     ? "offset " + toString(address - bounds->base, 10, true) +
                           " of " + Memory::describe(*bounds->object)
                     : "offset " + toString(address, 10, true) + " from null";
        }));
  if (gep.hasNoUnsignedSignedWrap() && wrapsSigned)
    return spoil("the address wraps, which 'inbounds' and 'nusw' rule out");
  if (gep.hasNoUnsignedWrap() && wrapsUnsigned)
    return spoil("the address wraps, which 'nuw' rules out");
  whole.insertBits(address, 0);
  result.set(whole);
  result.cell().provenance = base.provenance;
}

void computeLane(const Instruction &instruction, ArrayRef<Datum> operands,
                 Datum result, Machine &machine) {
  unsigned opcode = instruction.getOpcode();
  if (opcode == Instruction::Select) {
    select(operands[0], operands[1], operands[2], result, machine.taints);
    // The operand that is not chosen may be anything.
    return applyFastMath(instruction, {}, result, machine);
  }
  if (const auto *gep = dyn_cast<GetElementPtrInst>(&instruction))
    offsetPointer(*gep, operands, result, machine);
  else if (const auto *comparison = dyn_cast<CmpInst>(&instruction))
    compare(*comparison, operands[0], operands[1], result, machine);
  else if (instruction.isCast())
    computeCast(opcode, &instruction, operands[0], result, machine);
  else if (opcode == Instruction::FNeg && operands[0].taint())
    result.spoil(machine.taints.worstOf(operands));
  else if (opcode == Instruction::FNeg)
    result.set(neg(operands[0].real()));
  else if (result.shape->kind == Shape::Float)
    computeFloat(opcode, operands[0], operands[1], result, machine);
  else
    computeInteger(opcode, &instruction, operands[0], operands[1], result,
                   machine);
  applyFastMath(instruction, operands, result, machine);
}

/// Returns the taint of a lane's index that cannot be used, or 0.
TaintId taintOfIndex(Datum vector, Datum index, Machine &machine) {
  if (index.taint())
    return machine.taints.worstOf(index);
  return index.integer().ult(vector.shape->count)
             ? 0
             : machine.poison("the vector has no such lane", index);
}

void shuffle(const ShuffleVectorInst &instruction, Datum left, Datum right,
             Datum result, Machine &machine) {
  ArrayRef<int> mask = instruction.getShuffleMask();
  for (uint64_t index : result.laneIndices()) {
    // A scalable vector's mask is the same throughout.
    int source = mask[index % mask.size()];
    auto count = static_cast<int>(left.shape->count);
    if (source == PoisonMaskElem)
      result.lane(index).spoil(
          machine.poison("the shuffle's mask makes this lane poison"));
    else
      result.lane(index).copyFrom(source < count ? left.lane(source)
                                                 : right.lane(source - count));
  }
}

} // namespace

void compute(const Instruction &instruction, ArrayRef<Datum> operands,
             Datum result, Machine &machine) {
  switch (instruction.getOpcode()) {
  case Instruction::BitCast:
    return reinterpret(operands[0], result, machine.taints,
                       machine.layout.isBigEndian());
  case Instruction::Freeze:
    result.copyFrom(operands[0]);
    for (Cell &cell : result.cells())
      cell.taint = 0;
    return;
  case Instruction::ExtractElement:
    if (TaintId taint = taintOfIndex(operands[0], operands[1], machine))
      return result.spoil(taint);
    return result.copyFrom(operands[0].lane(operands[1].zeroExtended()));
  case Instruction::InsertElement:
    if (TaintId taint = taintOfIndex(operands[0], operands[2], machine))
      return result.spoil(taint);
    result.copyFrom(operands[0]);
    return result.lane(operands[2].zeroExtended()).copyFrom(operands[1]);
  case Instruction::ShuffleVector:
    return shuffle(cast<ShuffleVectorInst>(instruction), operands[0],
                   operands[1], result, machine);
  default:
    SmallVector<Datum, 4> lanes(operands.size());
    for (uint64_t index : result.laneIndices()) {
      for (auto [lane, operand] : zip(lanes, operands))
        lane = operand.lane(index);
      computeLane(instruction, lanes, result.lane(index), machine);
    }
  }
}

} // namespace llvmlsp::run
