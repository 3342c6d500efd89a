// The intrinsics that work on only some lanes: `masked.*` and `vp.*`. A
// matrix's loads and stores are here too, since they go lane by lane in the
// same way.

#include "Run/Intrinsics/Lanes.h"
#include "Run/Machine/Compute.h"

#include "llvm/IR/IntrinsicInst.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// Which lanes of a call are enabled.
class Enabled {
public:
  Enabled(const BuiltinCall &call, std::optional<unsigned> mask,
          std::optional<unsigned> length = {})
      : machine(call.machine) {
    if (mask)
      bits = call.arguments[*mask];
    if (!length)
      return;
    machine.requireDefined(call.arguments[*length].taint(),
                           "the vector's length");
    count = call.arguments[*length].zeroExtended();
    if (bits && count > bits->shape->count)
      machine.fault(Code::PromiseBroken,
                    "the length is " + Twine(count) + ", but the vector has " +
                        Twine(bits->shape->count) + " lanes");
  }
  static Enabled inPredicated(const BuiltinCall &call) {
    Intrinsic::ID id = call.callee.getIntrinsicID();
    return {call, VPIntrinsic::getMaskParamPos(id),
            VPIntrinsic::getVectorLengthParamPos(id)};
  }

  bool has(uint64_t lane) const {
    if (lane >= count || !bits)
      return lane < count;
    machine.requireDefined(bits->lane(lane).taint(),
                           "lane " + Twine(lane) + " of the mask");
    return bits->lane(lane).zeroExtended();
  }

private:
  Machine &machine;
  std::optional<Datum> bits;
  uint64_t count = ~uint64_t{0};
};

enum class Addressing : uint8_t {
  Consecutive,
  Packed,
  Scattered,
  Strided,
  Columns
};

/// Loads the enabled lanes of the result, or stores those of the first
/// argument.
void transfer(const BuiltinCall &call, Addressing addressing,
              const Enabled &enabled) {
  Machine &machine = call.machine;
  bool isStore = call.result.shape->kind == Shape::Void;
  Datum vector = isStore ? call.arguments[0] : call.result,
        pointer = call.arguments[isStore];
  const Shape &element = *vector.shape->element;
  if (element.bits % 8 != 0 && addressing == Addressing::Consecutive)
    machine.unsupported(
        "a masked access cannot be run on lanes that share a byte");
  bool hasStride =
      addressing == Addressing::Strided || addressing == Addressing::Columns;
  Datum stride = hasStride ? call.arguments[isStore + 1] : Datum();
  if (hasStride)
    machine.requireDefined(stride.taint(), "the stride");

  Align alignment = call.instruction->getParamAlign(isStore).valueOrOne();
  uint64_t done = 0;
  for (uint64_t index : vector.laneIndices()) {
    if (!enabled.has(index))
      continue;
    uint64_t offset = 0;
    if (addressing == Addressing::Strided) {
      offset = index * stride.signExtended();
    } else if (addressing == Addressing::Columns) {
      uint64_t rows = call.arguments[isStore + 3].zeroExtended();
      offset = (index / rows * stride.zeroExtended() + index % rows) *
               element.storeBytes;
    } else if (addressing != Addressing::Scattered) {
      offset = (addressing == Addressing::Packed ? done : index) *
               element.storeBytes;
    }
    // The alignment is that of the whole, even if its first lanes are masked.
    if (Cell whole = pointer.lane(index).cell();
        done++ == 0 && !whole.taint && !isAligned(alignment, whole.bits))
      machine.memory.failForAlignment(whole, alignment);
    Cell address = offsetBy(pointer.lane(index).cell(), offset);
    Align own = addressing == Addressing::Scattered ? alignment : Align();
    isStore ? machine.memory.store(address, vector.lane(index), own)
            : machine.memory.load(address, vector.lane(index), own);
  }
}

/// The mask follows the pointer, and then a load has its other lanes.
Builtin masked(Addressing addressing) {
  return [=](const BuiltinCall &call) {
    bool isStore = call.result.shape->kind == Shape::Void;
    if (!isStore)
      call.result.copyFrom(call.arguments[2]);
    transfer(call, addressing, Enabled(call, isStore + 1));
  };
}

void spoilAll(const BuiltinCall &call) {
  call.result.spoil(call.machine.poison("this lane is not enabled"));
}

Builtin predicated(Addressing addressing) {
  return [=](const BuiltinCall &call) {
    spoilAll(call);
    transfer(call, addressing, Enabled::inPredicated(call));
  };
}

Builtin predicatedLanes(LaneFunction function, unsigned operands) {
  return [=](const BuiltinCall &call) {
    spoilAll(call);
    Enabled enabled = Enabled::inPredicated(call);
    for (uint64_t index : call.result.laneIndices())
      if (enabled.has(index))
        applyToLane(
            function,
            {call.machine,
             map_to_vector(call.arguments.take_front(operands),
                           [&](Datum whole) { return whole.lane(index); }),
             call.result.lane(index)});
  };
}

Builtin predicatedReduction(LaneFunction step) {
  return [=](const BuiltinCall &call) {
    call.result.copyFrom(call.arguments[0]);
    Enabled enabled = Enabled::inPredicated(call);
    for (uint64_t index : call.arguments[1].laneIndices())
      if (HeldDatum before(call.result); enabled.has(index))
        applyToLane(step, {call.machine,
                           {before.get(), call.arguments[1].lane(index)},
                           call.result});
  };
}

void predicatedSelect(const BuiltinCall &call) {
  Enabled inLength(call, std::nullopt, 3);
  spoilAll(call);
  for (uint64_t index : call.result.laneIndices()) {
    Datum condition = call.arguments[0].lane(index),
          result = call.result.lane(index);
    if (inLength.has(index) && condition.taint())
      result.spoil(call.machine.taints.worstOf(condition));
    else if (inLength.has(index))
      result.copyFrom(
          call.arguments[condition.zeroExtended() ? 1 : 2].lane(index));
    else if (call.callee.getIntrinsicID() == Intrinsic::vp_merge)
      result.copyFrom(call.arguments[2].lane(index));
  }
}

LaneFunction lanesOfOpcode(unsigned opcode) {
  if (opcode == Instruction::FNeg)
    return [](const Lanes &lanes) { lanes.give(neg(lanes.real(0))); };
  if (Instruction::isCast(opcode))
    return [=](const Lanes &lanes) {
      computeCast(opcode, nullptr, lanes.in[0], lanes.out[0], lanes.machine);
    };
  return Instruction::isBinaryOp(opcode) ? lanesOfBinary(opcode) : nullptr;
}

} // namespace

Builtin findPredicatedIntrinsic(Intrinsic::ID id) {
  switch (id) {
  case Intrinsic::masked_load:
  case Intrinsic::masked_store:
    return masked(Addressing::Consecutive);
  case Intrinsic::masked_gather:
  case Intrinsic::masked_scatter:
    return masked(Addressing::Scattered);
  case Intrinsic::masked_expandload:
  case Intrinsic::masked_compressstore:
    return masked(Addressing::Packed);
  case Intrinsic::vp_load:
  case Intrinsic::vp_store:
    return predicated(Addressing::Consecutive);
  case Intrinsic::vp_gather:
  case Intrinsic::vp_scatter:
    return predicated(Addressing::Scattered);
  case Intrinsic::experimental_vp_strided_load:
  case Intrinsic::experimental_vp_strided_store:
    return predicated(Addressing::Strided);
  case Intrinsic::matrix_column_major_load:
  case Intrinsic::matrix_column_major_store:
    return [](const BuiltinCall &call) {
      transfer(call, Addressing::Columns, Enabled(call, std::nullopt));
    };
  case Intrinsic::vp_select:
  case Intrinsic::vp_merge:
    return predicatedSelect;
  default:
    break;
  }
  std::optional<unsigned> mask = VPIntrinsic::getMaskParamPos(id);
  std::optional<Intrinsic::ID> plain =
      VPIntrinsic::getFunctionalIntrinsicIDForVP(id);
  if (LaneFunction step = plain ? stepOfReduction(*plain) : nullptr)
    return predicatedReduction(step);
  std::optional<unsigned> opcode = VPIntrinsic::getFunctionalOpcodeForVP(id);
  LaneFunction function = opcode  ? lanesOfOpcode(*opcode)
                          : plain ? findLanes(*plain)
                                  : nullptr;
  return function && mask ? predicatedLanes(function, *mask) : nullptr;
}

} // namespace llvmlsp::run
