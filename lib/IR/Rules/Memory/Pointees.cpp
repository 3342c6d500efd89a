#include "Rules/Memory/Pointees.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Null is an address like any other outside address space 0, and a volatile
/// access to it is a trap on purpose.
bool isNullInvalid(MemoryModel &memory, const UsedPlace &used) {
  auto isGeneric = [](Value pointer) {
    auto type = dyn_cast<LLVM::LLVMPointerType>(pointer.getType());
    return type && type.getAddressSpace() == 0;
  };
  auto function = dyn_cast<LLVM::LLVMFuncOp>(*memory.function);
  return isGeneric(used.pointer) && isGeneric(used.place.object->pointer) &&
         !used.op->getInherentAttr("volatile_").value_or(nullptr) &&
         !(function && passesThrough(function, "null_pointer_is_valid"));
}

Pointee::Kind kindOf(const Object &object) {
  switch (object.kind) {
  case Object::Heap:
    return Pointee::Heap;
  case Object::Global:
    return Pointee::Global;
  case Object::Function:
    return Pointee::Function;
  default:
    return object.isOnStack ? Pointee::Stack : Pointee::Unknown;
  }
}

/// Returns null for an object without a type of its own.
Type typeOf(const Object &object) {
  if (auto slot = dyn_cast_if_present<LLVM::AllocaOp>(object.definition))
    return slot.getElemType();
  if (auto global = dyn_cast_if_present<LLVM::GlobalOp>(object.definition))
    return global.getType();
  auto memref = dyn_cast<MemRefType>(object.pointer.getType());
  return memref ? memref.getElementType() : Type();
}

} // namespace

Pointee pointeeOf(MemoryModel &memory, const UsedPlace &used) {
  const Object &object = *used.place.object;
  Pointee pointee = {.offset = used.place.bytesIn(memory.constants)};
  if (object.kind == Object::Null ||
      (!used.place.isEarlier &&
       memory.zeroTests.showingZero(object.pointer, used.op))) {
    if (isNullInvalid(memory, used))
      pointee.kind = Pointee::Null;
    return pointee;
  }
  pointee.kind = kindOf(object);
  if (!used.place.isEarlier)
    pointee.life = memory.lifetimes.stateAt(object, used.op).life;
  pointee.size = object.size;
  if (object.alignment != 0 && !memory.hasInspected(object, used.op))
    pointee.alignment = object.alignment;
  pointee.isPlacedHere = object.isPlacedHere;
  pointee.isConstant = object.isConstant;
  pointee.allocator = object.allocator;
  return pointee;
}

PointeeText textOf(BodyCheck &check, const UsedPlace &used,
                   const Pointee &pointee) {
  MemoryModel &memory = check.memory;
  const Object &object = *used.place.object;
  PointeeText text = {check.nameOf(object), check.declarationOf(object)};
  if (Operation *test =
          pointee.kind == Pointee::Null
              ? memory.zeroTests.showingZero(object.pointer, used.op)
              : nullptr)
    text.declaration = check.source.nameRange(test);
  if (pointee.life != Pointee::Alive)
    text.lifeBound =
        check.source.nameRange(memory.lifetimes.stateAt(object, used.op).bound);
  if (used.place.offset() != 0)
    for (Operation *step : memory.places.stepsTo(used.pointer, object))
      text.steps.push_back(check.source.nameRange(step));
  return text;
}

bool mayHaveGaps(const Object &object) {
  Type type = typeOf(object);
  while (auto array = dyn_cast_if_present<LLVM::LLVMArrayType>(type)) {
    type = array.getElementType();
    if (type.isInteger(8))
      return true;
  }
  return !type || isa<LLVM::LLVMStructType>(type);
}

SmallVector<int64_t, 2> lengthsAtEndOf(const Object &object) {
  SmallVector<int64_t, 2> lengths = {object.size.value_or(0)};
  for (Type type = typeOf(object); type;) {
    auto array = dyn_cast<LLVM::LLVMArrayType>(type);
    auto record = dyn_cast<LLVM::LLVMStructType>(type);
    if (array)
      lengths.push_back(static_cast<int64_t>(array.getNumElements()));
    type = array                                 ? array.getElementType()
           : record && !record.getBody().empty() ? record.getBody().back()
                                                 : Type();
  }
  return lengths;
}

} // namespace llvmlsp
