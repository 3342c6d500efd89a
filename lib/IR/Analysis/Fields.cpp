#include "Analysis/Fields.h"

#include "Findings/PointerSummary.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace llvmlsp {

using namespace mlir;

constexpr size_t kMostFields = 8;
constexpr size_t kDeepestField = 3;

bool isPointer(Type type) {
  return isa<LLVM::LLVMPointerType, BaseMemRefType>(type);
}

static void addFields(Type type, FieldPath &path,
                      SmallVector<FieldPath, 2> &found) {
  if (isPointer(type)) {
    found.push_back(path);
    return;
  }
  auto descend = [&](int64_t index, Type element) {
    if (path.size() == kDeepestField || found.size() > kMostFields)
      return;
    path.push_back(index);
    addFields(element, path, found);
    path.pop_back();
  };
  if (auto vector = dyn_cast<VectorType>(type)) {
    descend(kAnyLane, vector.getElementType());
  } else if (auto record = dyn_cast<LLVM::LLVMStructType>(type)) {
    for (auto [index, field] : llvm::enumerate(record.getBody()))
      descend(index, field);
  } else if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    for (uint64_t i = 0; i < array.getNumElements() && i <= kMostFields; ++i)
      descend(i, array.getElementType());
  }
}

SmallVector<FieldPath, 2> pointerFields(Type type) {
  SmallVector<FieldPath, 2> found;
  FieldPath path;
  addFields(type, path, found);
  if (found.size() > kMostFields)
    found.clear();
  return found;
}

Type typeAt(Type type, ArrayRef<int64_t> path) {
  for (int64_t index : path)
    if (auto record = dyn_cast<LLVM::LLVMStructType>(type))
      type = record.getBody()[index];
    else if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
      type = array.getElementType();
    else
      type = getElementTypeOrSelf(type);
  return type;
}

uint32_t fieldNumber(TypeRange types, unsigned index, ArrayRef<int64_t> path) {
  uint32_t number = 0;
  for (Type type : types.take_front(index))
    number += pointerFields(type).size();
  // One lane is not found: on the other side, it would stand for them all.
  for (ArrayRef<int64_t> field : pointerFields(types[index])) {
    if (field == path)
      return number;
    ++number;
  }
  return kNoIndex;
}

} // namespace llvmlsp
