// What the definition of an object says of it.
#include "Analysis/MemoryModel.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// C uses such a type to declare an object of any length.
bool endsInEmptyArray(Type type) {
  if (auto record = dyn_cast<LLVM::LLVMStructType>(type))
    return !record.getBody().empty() &&
           endsInEmptyArray(record.getBody().back());
  auto array = dyn_cast<LLVM::LLVMArrayType>(type);
  return array && array.getNumElements() == 0;
}

void describe(Object &object, LLVM::AllocaOp slot, MemoryModel &model) {
  object.kind = Object::Slot;
  object.filling = Filling::Unset;
  object.definition = slot;
  object.isOnStack = object.isPlacedHere = true;
  object.alignment = slot.getAlignment().value_or(0);
  if (object.alignment == 0)
    object.alignment =
        model.facts.translatorLayout.preferredAlignmentOf(slot.getElemType());
  std::optional<int64_t> count = model.constants.of(slot.getArraySize());
  std::optional<int64_t> each = model.facts.layout.sizeOf(slot.getElemType());
  if (count > 0 && each > 0)
    object.size = llvm::checkedMul(*count, *each);
}

void describe(Object &object, LLVM::GlobalOp global, Layout &layout) {
  using enum LLVM::Linkage;
  object.kind = Object::Global;
  object.isConstant = global.getConstant();
  object.alignment = global.getAlignment().value_or(0);
  // The linker may replace a global by a larger one, unless its linkage rules
  // that out.
  bool hasValue =
      global.getValueAttr() || !global.getInitializerRegion().empty();
  LLVM::Linkage linkage = global.getLinkage();
  object.isPlacedHere =
      linkage == Internal || linkage == Private ||
      (hasValue &&
       llvm::is_contained({External, LinkonceODR, WeakODR}, linkage));
  std::optional<int64_t> size = layout.sizeOf(global.getType());
  if (!object.isPlacedHere || size <= 0 || endsInEmptyArray(global.getType()))
    return;
  object.size = size;
  // This follows `DataLayout::getPreferredAlign`.
  if (object.alignment == 0)
    object.alignment = std::max<uint64_t>(
        layout.preferredAlignmentOf(global.getType()), size > 16 ? 16 : 1);
}

void describe(Object &object, BlockArgument argument, MemoryModel &model) {
  FunctionOpInterface function = model.function;
  unsigned index = argument.getArgNumber();
  if (argument.getOwner() != &function.front() ||
      index >= function.getNumArguments())
    return;
  object.kind = Object::Argument;
  DictionaryAttr attrs = function.getArgAttrDict(index);
  if (!attrs)
    return;
  if (auto alignment = attrs.getAs<IntegerAttr>("llvm.align"))
    object.alignment = alignment.getValue().getLimitedValue();
  if (auto copied = attrs.getAs<TypeAttr>("llvm.byval")) {
    object.isOnStack = true;
    object.size = model.facts.layout.sizeOf(copied.getValue());
  }
}

void describe(Object &object, const Call &call, const HeapFunction &allocator,
              MemoryModel &model) {
  object.kind = Object::Heap;
  object.definition = call.op;
  object.allocator = model.library.allocatorOf(call, allocator);
  object.filling = allocator.filling;
  std::optional<int64_t> size;
  for (unsigned index : allocator.sizeFactors) {
    std::optional<int64_t> factor =
        model.constants.of(call.arguments[index].get());
    size = factor >= 0 ? llvm::checkedMul(size.value_or(1), *factor)
                       : std::nullopt;
    if (!size)
      break;
  }
  if (LLVM::LLVMFuncOp(call.callee).getName() == "strdup")
    if (StringLength length =
            model.contents.lengthOfString(call.arguments[0].get(), call.op);
        length.isExact)
      size = length.least + 1;
  object.size = size;
}

/// A `memref` has bounds by dimension, which its accesses are checked against.
void describeMemRef(Object &object, Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (name != "memref.alloc" && name != "memref.alloca")
    return;
  object.isOnStack = name == "memref.alloca";
  object.kind = object.isOnStack ? Object::Slot : Object::Heap;
  object.allocator = kMemRefAllocator;
  object.filling = Filling::Unset;
  object.definition = op;
}

} // namespace

void describeObject(Object &object, MemoryModel &model) {
  Operation *op = object.pointer.getDefiningOp();
  if (!op)
    describe(object, cast<BlockArgument>(object.pointer), model);
  else if (auto global = dyn_cast_if_present<LLVM::GlobalOp>(object.definition))
    describe(object, global, model.facts.layout);
  else if (isa_and_present<LLVM::LLVMFuncOp>(object.definition))
    object.kind = Object::Function;
  else if (auto slot = dyn_cast<LLVM::AllocaOp>(op))
    describe(object, slot, model);
  else if (isa<MemRefType>(object.pointer.getType()))
    describeMemRef(object, op);
  else if (std::optional<Call> call = model.callAt(op))
    if (const HeapFunction *heap = model.library.heapFunctionOf(*call);
        heap && heap->allocates)
      describe(object, *call, *heap, model);
}

} // namespace llvmlsp
