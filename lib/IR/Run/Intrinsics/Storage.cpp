// The intrinsics that copy memory, or save and restore the stack.

#include "Run/Intrinsics/Lanes.h"

#include "llvm/IR/IntrinsicInst.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// Returns the size, once the first `pointers` arguments are known to be
/// aligned.
uint64_t sizeOf(const BuiltinCall &call, unsigned pointers) {
  call.machine.requireDefined(call.arguments[2].taint(), "the size");
  uint64_t size = call.arguments[2].zeroExtended();
  for (unsigned index : seq(size ? pointers : 0))
    if (Cell pointer = call.arguments[index].cell(); !pointer.taint)
      if (Align alignment = call.instruction->getParamAlign(index).valueOrOne();
          !isAligned(alignment, pointer.bits))
        call.machine.memory.failForAlignment(pointer, alignment);
  return size;
}

/// The pointer that `stacksave` gives is to an empty slot, which marks the
/// place.
void saveStack(const BuiltinCall &call) {
  // A loop finds the mark of its last iteration on top.
  if (ArrayRef<Object *> own = call.machine.memory.objects.stackFrom(
          call.machine.frames.back().stackDepth);
      !own.empty() && isa_and_present<IntrinsicInst>(own.back()->birth) &&
      own.back()->size == 0) {
    call.result.cell() = own.back()->pointer();
    return;
  }
  call.result.cell() =
      call.machine.memory
          .allocate(Object::Stack, 0, Align(), call.instruction,
                    call.result.shape->type->getPointerAddressSpace())
          .pointer();
}

void restoreStack(const BuiltinCall &call) {
  Machine &machine = call.machine;
  Objects &objects = machine.memory.objects;
  machine.requireDefined(call.arguments[0].taint(), "the saved stack");
  size_t own = machine.frames.back().stackDepth;
  ArrayRef<Object *> slots = objects.stackFrom(own);
  auto mark = find(reverse(slots), objects.of(call.arguments[0].cell()));
  if (mark == slots.rend())
    machine.fault(Code::UseAfterScope, "this restores a stack that this call "
                                       "has not saved, or has dropped since");
  // The mark stays, since the stack may be restored to it again.
  objects.popStack(own + (slots.rend() - mark), call.instruction);
}

void loadRelative(const BuiltinCall &call) {
  Machine &machine = call.machine;
  Cell table = call.arguments[0].cell();
  machine.requireDefined(call.arguments[1].taint(), "the offset");
  HeldDatum distance(machine.integerShape(32));
  machine.memory.load(offsetBy(table, call.arguments[1].signExtended()),
                      distance.get());
  call.result.cell() = {table.bits + distance.get().signExtended(), 0,
                        distance.get().taint()};
}

} // namespace

Builtin findMemoryIntrinsic(Intrinsic::ID id) {
  switch (id) {
  case Intrinsic::memcpy:
  case Intrinsic::memcpy_inline:
    return [](const BuiltinCall &call) {
      call.machine.memory.copyApart(call.arguments[0].cell(),
                                    call.arguments[1].cell(), sizeOf(call, 2));
    };
  case Intrinsic::memmove:
    return [](const BuiltinCall &call) {
      call.machine.memory.copy(call.arguments[0].cell(),
                               call.arguments[1].cell(), sizeOf(call, 2));
    };
  case Intrinsic::memset:
  case Intrinsic::memset_inline:
    return [](const BuiltinCall &call) {
      call.machine.memory.fill(call.arguments[0].cell(),
                               call.arguments[1].cell(), sizeOf(call, 1));
    };
  case Intrinsic::stacksave:
    return saveStack;
  case Intrinsic::stackrestore:
    return restoreStack;
  case Intrinsic::load_relative:
    return loadRelative;
  default:
    return nullptr;
  }
}

} // namespace llvmlsp::run
