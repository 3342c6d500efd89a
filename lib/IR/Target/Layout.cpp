#include "Target/Layout.h"

#include "mlir/IR/Matchers.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace llvmlsp {

using namespace mlir;

static bool isMadeOf(Type type, function_ref<bool(Type)> accepts,
                     llvm::SmallDenseMap<Type, bool> &structs) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return isMadeOf(array.getElementType(), accepts, structs);
  auto record = dyn_cast<LLVM::LLVMStructType>(type);
  if (!record)
    return accepts(type);
  // A struct that holds itself finds this placeholder entry.
  if (auto [known, isNew] = structs.try_emplace(type, false); !isNew)
    return known->second;
  bool result =
      !record.isOpaque() && llvm::all_of(record.getBody(), [&](Type field) {
        return isMadeOf(field, accepts, structs);
      });
  return structs[type] = result;
}

bool isMadeOf(Type type, function_ref<bool(Type)> accepts) {
  llvm::SmallDenseMap<Type, bool> structs;
  return isMadeOf(type, accepts, structs);
}

std::optional<int64_t> literalOf(Value value) {
  APInt number;
  return matchPattern(value, m_ConstantInt(&number)) ? number.trySExtValue()
                                                     : std::nullopt;
}

/// Returns null if `aggregate` is not an aggregate, or is a struct without that
/// field.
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
  if (!LLVM::isCompatibleType(scalar))
    return false;
  auto vector = dyn_cast<VectorType>(scalar);
  return vector ? !vector.isScalable() && hasFixedSize(vector.getElementType())
                : isa<IntegerType, FloatType, LLVM::LLVMPointerType>(scalar);
}

llvm::Type *Layout::translate(Type type) {
  auto [entry, isNew] = translated.try_emplace(type);
  if (isNew && isMadeOf(type, hasFixedSize))
    entry->second = translator.translateType(type);
  return entry->second;
}

std::optional<int64_t> Layout::sizeOf(Type type) {
  llvm::Type *known = translate(type);
  return known ? std::optional<int64_t>(data.getTypeAllocSize(known))
               : std::nullopt;
}

std::optional<int64_t> Layout::accessSizeOf(Type type) {
  llvm::Type *known = translate(type);
  return known ? std::optional<int64_t>(data.getTypeStoreSize(known))
               : std::nullopt;
}

uint64_t Layout::alignmentOf(Type type) {
  llvm::Type *known = translate(type);
  return known ? data.getABITypeAlign(known).value() : 0;
}

uint64_t Layout::preferredAlignmentOf(Type type) {
  llvm::Type *known = translate(type);
  return known ? data.getPrefTypeAlign(known).value() : 0;
}

std::optional<int64_t> Layout::elementOffset(Type aggregate, int64_t index) {
  if (index == 0)
    return 0;
  if (!isa<LLVM::LLVMStructType>(aggregate)) {
    std::optional<int64_t> size = sizeOf(elementOf(aggregate, index));
    return size ? llvm::checkedMul(*size, index) : std::nullopt;
  }
  auto *record = llvm::cast_if_present<llvm::StructType>(translate(aggregate));
  return record ? std::optional<int64_t>(
                      data.getStructLayout(record)->getElementOffset(index))
                : std::nullopt;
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

std::optional<Displacement> Layout::displacementOf(LLVM::GEPOp gep,
                                                   ConstantOf constantOf) {
  Displacement total;
  // The first index steps through an array of the element type.
  Type aggregate;
  for (auto index : gep.getIndices()) {
    auto literal = dyn_cast<IntegerAttr>(index);
    std::optional<int64_t> number = literal ? literal.getValue().trySExtValue()
                                            : constantOf(cast<Value>(index));
    Type element = aggregate ? elementOf(aggregate, number.value_or(0))
                             : gep.getElemType();
    std::optional<int64_t> size = element ? sizeOf(element) : std::nullopt;
    if (!size)
      return std::nullopt;
    std::optional<int64_t> step = 0;
    if (!number)
      total.terms.push_back({cast<Value>(index), *size});
    else
      step = aggregate ? elementOffset(aggregate, *number)
                       : llvm::checkedMul(*size, *number);
    if (!step || llvm::AddOverflow(total.fixed, *step, total.fixed))
      return std::nullopt;
    aggregate = element;
  }
  return total;
}

std::optional<int64_t> Layout::offsetOf(LLVM::GEPOp gep) {
  std::optional<Displacement> found = displacementOf(gep, literalOf);
  return found && found->terms.empty() ? std::optional(found->fixed)
                                       : std::nullopt;
}

std::optional<FieldPath> Layout::fieldAt(Type type, int64_t offset) {
  FieldPath path;
  while (elementOf(type, 0)) {
    if (offset >= sizeOf(type).value_or(0))
      return std::nullopt;
    int64_t index = 0;
    if (auto *record = dyn_cast<llvm::StructType>(translate(type)))
      index = data.getStructLayout(record)->getElementContainingOffset(offset);
    else
      index = offset / std::max<int64_t>(1, *sizeOf(elementOf(type, 0)));
    offset -= elementOffset(type, index).value_or(0);
    type = elementOf(type, index);
    path.push_back(index);
  }
  return offset == 0 ? std::optional(path) : std::nullopt;
}

} // namespace llvmlsp
