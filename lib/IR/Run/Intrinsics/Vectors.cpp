// The intrinsics that move or combine the lanes of vectors.

#include "Run/Intrinsics/Lanes.h"
#include "Run/Machine/Compute.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// Sets `result` to `step(result, operand)`.
void accumulate(const LaneFunction &step, Datum result, Datum operand,
                Machine &machine) {
  HeldDatum before(result);
  applyToLane(step, {machine, {before.get(), operand}, result});
}

/// The float reductions that take a start value go in order, which is one of
/// the orders that `reassoc` allows.
void reduce(const LaneFunction &step, const BuiltinCall &call) {
  Datum vector = call.arguments.back();
  bool hasStart = call.arguments.size() == 2;
  call.result.copyFrom(hasStart ? call.arguments[0] : vector.lane(0));
  for (uint64_t index : seq<uint64_t>(!hasStart, vector.shape->count)) {
    accumulate(step, call.result, vector.lane(index), call.machine);
    applyFastMath(*call.instruction, vector.lane(index), call.result,
                  call.machine);
  }
}

/// Makes each lane of the result the one that `sourceOf` gives for its index.
Builtin permutation(Datum (*sourceOf)(const BuiltinCall &, uint64_t)) {
  return [=](const BuiltinCall &call) {
    for (uint64_t index : call.result.laneIndices())
      call.result.lane(index).copyFrom(sourceOf(call, index));
  };
}

/// Returns the lane at which `part` starts within `whole`, or spoils the
/// result.
std::optional<uint64_t> startOf(Datum part, Datum whole,
                                const BuiltinCall &call) {
  uint64_t start =
      call.arguments.back().zeroExtended() *
      (part.shape->type->isScalableTy() ? call.machine.shapes.vscale : 1);
  if (start + part.shape->count <= whole.shape->count)
    return start;
  call.result.spoil(call.machine.poison("the vector has no such lanes"));
  return std::nullopt;
}

void extract(const BuiltinCall &call) {
  if (auto start = startOf(call.result, call.arguments[0], call))
    call.result.copyFrom(
        {call.result.shape, call.arguments[0].lane(*start).first});
}

void insert(const BuiltinCall &call) {
  Datum part = call.arguments[1];
  call.result.copyFrom(call.arguments[0]);
  if (auto start = startOf(part, call.result, call))
    Datum{part.shape, call.result.lane(*start).first}.copyFrom(part);
}

void deinterleave(const BuiltinCall &call) {
  uint64_t factor = call.result.shape->count;
  for (uint64_t index : call.arguments[0].laneIndices())
    call.result.part(index % factor)
        .lane(index / factor)
        .copyFrom(call.arguments[0].lane(index));
}

void activeLaneMask(const BuiltinCall &call) {
  if (TaintId taint = call.machine.taints.worstOf(call.arguments))
    return call.result.spoil(taint);
  APInt remaining =
      call.arguments[1].integer().usub_sat(call.arguments[0].integer());
  for (uint64_t index : call.result.laneIndices())
    call.result.lane(index).set(remaining.ugt(index));
}

void countTrailingZeroLanes(const BuiltinCall &call) {
  Datum vector = call.arguments[0];
  for (uint64_t index : vector.laneIndices()) {
    if (TaintId taint = call.machine.taints.worstOf(vector.lane(index)))
      return call.result.spoil(taint);
    if (!vector.lane(index).integer().isZero())
      return call.result.set(index);
  }
  if (call.arguments[1].zeroExtended())
    return call.result.spoil(call.machine.poison("all its lanes are zero"));
  call.result.set(vector.shape->count);
}

/// The matrices are stored column by column.
void multiplyMatrices(const BuiltinCall &call) {
  bool isFloat = call.result.shape->element->kind == Shape::Float;
  LaneFunction multiply = lanesOfBinary(isFloat ? Instruction::FMul
                                                : Instruction::Mul),
               add = lanesOfBinary(isFloat ? Instruction::FAdd
                                           : Instruction::Add);
  uint64_t rows = call.arguments[2].zeroExtended(),
           inner = call.arguments[3].zeroExtended();
  HeldDatum product(*call.result.shape->element);
  for (uint64_t index : call.result.laneIndices())
    for (uint64_t term : seq(inner)) {
      Datum sum = call.result.lane(index);
      applyToLane(multiply,
                  {call.machine,
                   {call.arguments[0].lane(term * rows + index % rows),
                    call.arguments[1].lane(index / rows * inner + term)},
                   product.get()});
      term == 0 ? sum.copyFrom(product.get())
                : accumulate(add, sum, product.get(), call.machine);
    }
}

} // namespace

LaneFunction stepOfReduction(Intrinsic::ID id) {
  switch (id) {
  case Intrinsic::vector_reduce_add:
  case Intrinsic::vector_reduce_mul:
  case Intrinsic::vector_reduce_and:
  case Intrinsic::vector_reduce_or:
  case Intrinsic::vector_reduce_xor:
  case Intrinsic::vector_reduce_fadd:
  case Intrinsic::vector_reduce_fmul:
    return lanesOfBinary(getArithmeticReductionInstruction(id));
  case Intrinsic::vector_reduce_smax:
  case Intrinsic::vector_reduce_smin:
  case Intrinsic::vector_reduce_umax:
  case Intrinsic::vector_reduce_umin:
  case Intrinsic::vector_reduce_fmax:
  case Intrinsic::vector_reduce_fmin:
  case Intrinsic::vector_reduce_fmaximum:
  case Intrinsic::vector_reduce_fminimum:
    return findLanes(getMinMaxReductionIntrinsicOp(id));
  default:
    return nullptr;
  }
}

Builtin findVectorIntrinsic(Intrinsic::ID id) {
  if (LaneFunction step = stepOfReduction(id))
    return [step](const BuiltinCall &call) { reduce(step, call); };
  if (getDeinterleaveIntrinsicFactor(id))
    return deinterleave;
  if (getInterleaveIntrinsicFactor(id))
    return permutation([](const BuiltinCall &call, uint64_t index) {
      return call.arguments[index % call.arguments.size()].lane(
          index / call.arguments.size());
    });
  switch (id) {
  case Intrinsic::vscale:
    return [](const BuiltinCall &call) {
      call.result.set(call.machine.shapes.vscale);
    };
  case Intrinsic::stepvector:
    return [](const BuiltinCall &call) {
      for (uint64_t index : call.result.laneIndices())
        call.result.lane(index).set(index);
    };
  case Intrinsic::vector_reverse:
    return permutation([](const BuiltinCall &call, uint64_t index) {
      return call.arguments[0].lane(call.result.shape->count - 1 - index);
    });
  case Intrinsic::experimental_get_vector_length:
    return laneWise([](const Lanes &lanes) {
      lanes.give(lanes.integer(0).getLimitedValue(
          lanes.in[1].zeroExtended() *
          (lanes.in[2].zeroExtended() ? lanes.machine.shapes.vscale : 1)));
    });
  case Intrinsic::matrix_transpose:
    return permutation([](const BuiltinCall &call, uint64_t index) {
      uint64_t rows = call.arguments[1].zeroExtended(),
               columns = call.arguments[2].zeroExtended();
      return call.arguments[0].lane(index % columns * rows + index / columns);
    });
  case Intrinsic::vector_extract:
    return extract;
  case Intrinsic::vector_insert:
    return insert;
  case Intrinsic::get_active_lane_mask:
    return activeLaneMask;
  case Intrinsic::experimental_cttz_elts:
    return countTrailingZeroLanes;
  case Intrinsic::matrix_multiply:
    return multiplyMatrices;
  default:
    return nullptr;
  }
}

} // namespace llvmlsp::run
