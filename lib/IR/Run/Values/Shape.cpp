#include "Run/Values/Shape.h"

#include "llvm/IR/DerivedTypes.h"

namespace llvmlsp::run {

using namespace llvm;

ElementType Shape::elementType() const {
  auto width = static_cast<uint32_t>(bits);
  if (kind != Float)
    return {kind == Pointer ? "ptr" : "i" + std::to_string(width), width};
  return {(type->isBFloatTy() ? "bf" : "f") + std::to_string(width), width,
          APFloat::SemanticsToEnum(type->getFltSemantics())};
}

const Shape &Shapes::of(Type *type) {
  if (auto found = known.find(type); found != known.end())
    return *found->second;
  auto shape = std::make_unique<Shape>(make(type));
  return *(known[type] = std::move(shape));
}

Shape Shapes::make(Type *type) {
  Shape shape = {type};
  if (type->isVoidTy())
    return shape;
  // An intrinsic may return a struct that cannot be in memory.
  if (type->isStructTy() && !type->isSized()) {
    shape.kind = Shape::Record;
    shape.count = type->getStructNumElements();
    for (Type *field : type->subtypes()) {
      shape.fields.push_back({&of(field), shape.cells, /*byte=*/0});
      shape.cells = SaturatingAdd(shape.cells, of(field).cells);
    }
    return shape;
  }
  if (!type->isSized())
    return {type, Shape::Opaque, /*bits=*/0, /*cells=*/1};
  shape.bits = valueOf(layout.getTypeSizeInBits(type));
  shape.storeBytes = divideCeil(shape.bits, 8);
  shape.strideBytes = valueOf(layout.getTypeAllocSize(type));

  if (auto *record = dyn_cast<StructType>(type)) {
    shape.kind = Shape::Record;
    shape.count = record->getNumElements();
    const StructLayout &offsets = *layout.getStructLayout(record);
    for (auto [index, field] : enumerate(record->elements())) {
      shape.fields.push_back(
          {&of(field), shape.cells, valueOf(offsets.getElementOffset(index))});
      shape.cells = SaturatingAdd(shape.cells, of(field).cells);
    }
  } else if (type->isArrayTy() || type->isVectorTy()) {
    auto *vector = dyn_cast<VectorType>(type);
    shape.kind = vector ? Shape::Vector : Shape::Record;
    shape.element = &of(type->getContainedType(0));
    shape.count =
        vector ? shape.bits / shape.element->bits : type->getArrayNumElements();
    shape.cells = SaturatingMultiply(shape.count, shape.element->cells);
  } else {
    shape.kind = type->isIntegerTy()         ? Shape::Integer
                 : type->isFloatingPointTy() ? Shape::Float
                 : type->isPointerTy()       ? Shape::Pointer
                                             : Shape::Opaque;
    shape.cells = shape.isScalar() ? divideCeil(shape.bits, 64) : 1;
  }
  return shape;
}

} // namespace llvmlsp::run
