#pragma once

#include "Arrays/Array.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DataLayout.h"

namespace llvmlsp::run {

/// How a value of one type is laid out, in cells and in memory.
struct Shape {
  /// `Opaque` is for tokens, metadata and a target's own types.
  enum Kind : uint8_t { Void, Integer, Float, Pointer, Vector, Record, Opaque };

  struct Part {
    const Shape *shape;
    /// Where the part starts within the whole.
    uint64_t cell, byte;
  };

  llvm::Type *type = nullptr;
  Kind kind = Void;
  /// The width of a scalar, or of all the lanes of a vector.
  uint64_t bits = 0;
  uint64_t cells = 0;
  /// The bytes that a store writes, and those from one element to the next.
  uint64_t storeBytes = 0, strideBytes = 0;
  /// The number of lanes, elements or fields.
  uint64_t count = 0;
  /// The element of a vector or an array.
  const Shape *element = nullptr;
  std::vector<Part> fields = {};

  bool isScalar() const {
    return kind == Integer || kind == Float || kind == Pointer;
  }
  /// Call this only for a scalar.
  ElementType elementType() const;
  /// A scalar counts as a vector of one lane.
  uint64_t lanes() const { return kind == Vector ? count : 1; }
  const Shape &lane() const { return kind == Vector ? *element : *this; }
  Part part(uint64_t index) const {
    return element ? Part{element, index * element->cells,
                          index * element->strideBytes}
                   : fields[index];
  }
};

class Shapes {
public:
  Shapes(const llvm::DataLayout &layout, unsigned vscale)
      : layout(layout), vscale(vscale) {}

  const Shape &of(llvm::Type *type);
  uint64_t valueOf(llvm::TypeSize size) const {
    return size.getKnownMinValue() * (size.isScalable() ? vscale : 1);
  }

  const llvm::DataLayout &layout;
  const unsigned vscale;

private:
  Shape make(llvm::Type *type);

  llvm::DenseMap<llvm::Type *, std::unique_ptr<Shape>> known;
};

} // namespace llvmlsp::run
