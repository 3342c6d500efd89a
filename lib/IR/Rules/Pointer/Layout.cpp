#include "Rules/Pointer/Layout.h"

#include "Rules/ParamAttr/Parameter.h"

#include "mlir/IR/Matchers.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace llvmlsp {

using namespace mlir;

/// Null if `aggregate` is none, or is a struct without that field.
static Type elementOf(Type aggregate, int64_t index) {
  if (auto record = dyn_cast<LLVM::LLVMStructType>(aggregate))
    return 0 <= index && index < std::ssize(record.getBody())
               ? record.getBody()[index]
               : Type();
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(aggregate))
    return array.getElementType();
  auto vector = dyn_cast<VectorType>(aggregate);
  return vector ? vector.getElementType() : Type();
}

static bool hasFixedSize(Type scalar) {
  auto vector = dyn_cast<VectorType>(scalar);
  return vector ? !vector.isScalable() && hasFixedSize(vector.getElementType())
                : isa<IntegerType, FloatType, LLVM::LLVMPointerType>(scalar);
}

std::optional<int64_t> Layout::sizeOf(Type type) {
  // MLIR aborts when asked about any other.
  if (!isMadeOf(type, hasFixedSize))
    return std::nullopt;
  if (!layout)
    layout.emplace(DataLayout::closest(function));
  return llvm::alignTo(
      layout->getTypeSize(type).getFixedValue(),
      std::max<uint64_t>(1, layout->getTypeABIAlignment(type)));
}

std::optional<int64_t> Layout::stride(Type element, int64_t count) {
  std::optional<int64_t> size = count == 0 ? 0 : sizeOf(element);
  return size ? llvm::checkedMul(*size, count) : std::nullopt;
}

std::optional<int64_t> Layout::elementOffset(Type aggregate, int64_t index) {
  auto record = dyn_cast<LLVM::LLVMStructType>(aggregate);
  if (!record)
    return stride(elementOf(aggregate, index), index);
  if (index > 0 && !sizeOf(record))
    return std::nullopt;
  uint64_t offset = 0;
  for (int64_t i = 1; i <= index; ++i) {
    offset += *sizeOf(record.getBody()[i - 1]);
    if (!record.isPacked())
      offset = llvm::alignTo(
          offset, std::max<uint64_t>(
                      1, layout->getTypeABIAlignment(record.getBody()[i])));
  }
  return offset;
}

std::optional<int64_t> Layout::offsetOf(Type type, ArrayRef<int64_t> path) {
  std::optional<int64_t> total = 0;
  for (int64_t index : path) {
    Type element = elementOf(type, index);
    std::optional<int64_t> offset =
        element && index >= 0 ? elementOffset(type, index) : std::nullopt;
    total = offset ? llvm::checkedAdd(*total, *offset) : std::nullopt;
    if (!total)
      return std::nullopt;
    type = element;
  }
  return total;
}

std::optional<int64_t> Layout::offsetOf(LLVM::GEPOp gep) {
  FieldPath indices;
  for (auto index : gep.getIndices()) {
    APInt number;
    if (auto literal = dyn_cast<IntegerAttr>(index))
      number = literal.getValue();
    else if (!matchPattern(cast<Value>(index), m_ConstantInt(&number)))
      return std::nullopt;
    indices.push_back(number.sextOrTrunc(64).getSExtValue());
  }
  if (indices.empty())
    return 0;
  std::optional<int64_t> outer = stride(gep.getElemType(), indices.front());
  std::optional<int64_t> inner =
      offsetOf(gep.getElemType(), ArrayRef(indices).drop_front());
  return outer && inner ? llvm::checkedAdd(*outer, *inner) : std::nullopt;
}

std::optional<FieldPath> Layout::fieldAt(Type type, int64_t offset) {
  FieldPath path;
  while (elementOf(type, 0)) {
    if (offset >= sizeOf(type).value_or(0))
      return std::nullopt;
    int64_t index = 0;
    if (isa<LLVM::LLVMStructType>(type)) {
      while (elementOf(type, index + 1) &&
             elementOffset(type, index + 1) <= offset)
        ++index;
    } else {
      index = offset / std::max<int64_t>(1, *sizeOf(elementOf(type, 0)));
    }
    offset -= elementOffset(type, index).value_or(0);
    type = elementOf(type, index);
    path.push_back(index);
  }
  return offset == 0 ? std::optional(path) : std::nullopt;
}

} // namespace llvmlsp
