#pragma once

#include "Rules/Pointer/Fields.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

namespace llvmlsp {

/// Converts between fields and byte offsets. Nothing where there is no fixed
/// one.
class Layout {
public:
  explicit Layout(mlir::Operation *function) : function(function) {}

  std::optional<int64_t> sizeOf(mlir::Type type);
  std::optional<int64_t> offsetOf(mlir::Type type, ArrayRef<int64_t> path);
  std::optional<int64_t> offsetOf(mlir::LLVM::GEPOp gep);
  /// The way to the scalar that starts at `offset`.
  std::optional<FieldPath> fieldAt(mlir::Type type, int64_t offset);

private:
  std::optional<int64_t> elementOffset(mlir::Type aggregate, int64_t index);
  std::optional<int64_t> stride(mlir::Type element, int64_t count);

  mlir::Operation *function;
  /// Made on demand, since most slots hold one pointer at offset zero.
  std::optional<mlir::DataLayout> layout;
};

} // namespace llvmlsp
