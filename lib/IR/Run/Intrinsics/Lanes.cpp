#include "Run/Intrinsics/Lanes.h"

#include "Run/Machine/Compute.h"

namespace llvmlsp::run {

using namespace llvm;

void applyToLane(const LaneFunction &function, const Lanes &lanes) {
  if (TaintId taint = lanes.machine.taints.worstOf(lanes.in))
    for (Datum result : lanes.out)
      result.spoil(taint);
  else
    function(lanes);
}

Builtin laneWise(LaneFunction function) {
  return [function = std::move(function)](const BuiltinCall &call) {
    SmallVector<Datum, 2> results = {call.result};
    if (call.result.shape->kind == Shape::Record)
      results = {call.result.part(0), call.result.part(1)};
    SmallVector<Datum, 4> in(call.arguments.size()), out(results.size());
    for (uint64_t index : results.front().laneIndices()) {
      for (auto [lane, whole] : zip(in, call.arguments))
        lane = whole.lane(index);
      for (auto [lane, whole] : zip(out, results))
        lane = whole.lane(index);
      if (Lanes lanes = {call.machine, in, out};
          !keepSetBits(call.callee.getIntrinsicID(), lanes))
        applyToLane(function, lanes);
      if (call.instruction)
        applyFastMath(*call.instruction, in, out.front(), call.machine);
    }
  };
}

LaneFunction lanesOfBinary(unsigned opcode) {
  return [opcode](const Lanes &lanes) {
    if (lanes.out[0].shape->kind == Shape::Float)
      computeFloat(opcode, lanes.in[0], lanes.in[1], lanes.out[0],
                   lanes.machine);
    else
      computeInteger(opcode, nullptr, lanes.in[0], lanes.in[1], lanes.out[0],
                     lanes.machine);
  };
}

LaneFunction findLanes(Intrinsic::ID id) {
  if (LaneFunction integers = findIntegerLanes(id))
    return integers;
  return findMathsLanes(Intrinsic::getBaseName(id).split('.').second);
}

} // namespace llvmlsp::run
