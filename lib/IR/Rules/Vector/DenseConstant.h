#pragma once

#include "Rules/Rule.h"

namespace llvmlsp {

/// A constant or global whose value is a dense attribute or a resource.
struct DenseConstant {
  static std::optional<DenseConstant> of(mlir::Operation *op);

  /// Returns the range of the attribute's own type, as in `tensor<3xi32>`, or
  /// else that of the op's name.
  Range rangeOfShape(const Source &source) const;

  mlir::Operation *op;
  mlir::ElementsAttr value;
  /// The LLVM type that the value fills. The next fields are its parts.
  mlir::Type type;
  SmallVector<int64_t> extents = {};
  mlir::VectorType innermostVector = {};
  mlir::Type element = {};
};

} // namespace llvmlsp
