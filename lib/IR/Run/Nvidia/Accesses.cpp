// Loads and atomics that are intrinsics, and tests of where a pointer points.

#include "Run/Nvidia/Nvidia.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// The last argument is its alignment.
void loadAligned(const BuiltinCall &call) {
  uint64_t alignment = call.arguments[1].zeroExtended();
  call.machine.memory.load(call.arguments[0].cell(), call.result,
                           Align(isPowerOf2_64(alignment) ? alignment : 1));
}

/// Its operands are the old value, and the arguments after the pointer.
LaneFunction findAtomicUpdate(StringRef name, bool isFloat) {
  if (isFloat)
    return name == "add" ? lanesOfBinary(Instruction::FAdd) : nullptr;
  if (name == "exch")
    return [](const Lanes &lanes) { lanes.out[0].copyFrom(lanes.in[1]); };
  if (name == "cas")
    return [](const Lanes &lanes) {
      lanes.out[0].copyFrom(
          lanes.in[lanes.integer(0) == lanes.integer(1) ? 2 : 0]);
    };
  if (name != "inc" && name != "dec")
    return findIntegerStep(name);
  return [isUpward = name == "inc"](const Lanes &lanes) {
    uint64_t old = lanes.in[0].zeroExtended(),
             limit = lanes.in[1].zeroExtended();
    lanes.give(isUpward                  ? (old >= limit ? 0 : old + 1)
               : old == 0 || old > limit ? limit
                                         : old - 1);
  };
}

Builtin findScopedAtomic(Opcode &opcode) {
  std::string name = opcode.takeWord();
  LaneFunction update = findAtomicUpdate(name, opcode.take("gen.f"));
  opcode.ignore({"gen.i", "cta", "sys"});
  if (!update)
    return nullptr;
  return [update, needsOld = name != "exch"](const BuiltinCall &call) {
    Machine &machine = call.machine;
    Grid::of(machine).relaxed(call, [&] {
      Cell pointer = call.arguments[0].cell();
      Align alignment(PowerOf2Ceil(call.result.shape->storeBytes));
      machine.memory.load(pointer, call.result, alignment);
      SmallVector<Datum, 3> in(call.arguments);
      in[0] = needsOld ? call.result : in[1];
      HeldDatum updated(*call.result.shape);
      applyToLane(update, {machine, in, updated.get()});
      machine.memory.store(pointer, updated.get(), alignment);
    });
  };
}

StringRef stateSpaceOf(const Object &object) {
  constexpr unsigned kConstantSpace = 4;
  const auto *variable = dyn_cast_or_null<GlobalVariable>(object.birth);
  return object.kind == Object::BlockVariable                        ? "shared"
         : object.kind == Object::Stack                              ? "local"
         : variable && variable->getAddressSpace() == kConstantSpace ? "const"
                                                                     : "global";
}

} // namespace

Builtin findNvidiaAccess(Opcode &opcode) {
  if (opcode.takeFront("ldu.global")) {
    opcode.takeWord();
    return loadAligned;
  }
  if (opcode.takeFront("atomic"))
    return findScopedAtomic(opcode);
  if (!opcode.takeFront("isspacep"))
    return nullptr;
  opcode.take("cluster");
  return laneWise([space = opcode.takeWord()](const Lanes &lanes) {
    const Object *object = lanes.machine.memory.objects.of(lanes.in[0].cell());
    if (!object)
      lanes.machine.unsupported(
          "this asks for the space of a pointer that points to nothing");
    lanes.give(stateSpaceOf(*object) == space);
  });
}

} // namespace llvmlsp::run
