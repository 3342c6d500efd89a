#pragma once

#include "Base/Basics.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/LLVMContext.h"

namespace llvmlsp {

/// The indices that lead from a value to a part of it; none for the whole.
using FieldPath = SmallVector<int64_t, 2>;

/// A number of bytes that may depend on some values.
struct Displacement {
  struct Term {
    mlir::Value index;
    int64_t scale;

    bool operator==(const Term &) const = default;
  };
  int64_t fixed = 0;
  SmallVector<Term, 1> terms = {};

  bool operator==(const Displacement &) const = default;
};

using ConstantOf = function_ref<std::optional<int64_t>(mlir::Value)>;

/// Sizes and offsets under one of LLVM's data layouts. A function returns
/// nothing if the answer is not fixed.
class Layout {
public:
  explicit Layout(const llvm::DataLayout &data) : data(data) {}

  const llvm::DataLayout data;

  /// Returns the size, including the padding that follows the type in an array.
  std::optional<int64_t> sizeOf(mlir::Type type);
  /// Returns how many bytes a load or a store of the type accesses.
  std::optional<int64_t> accessSizeOf(mlir::Type type);
  /// These return the default alignment of an access and that of an object, or
  /// zero if it is not known.
  uint64_t alignmentOf(mlir::Type type);
  uint64_t preferredAlignmentOf(mlir::Type type);

  std::optional<int64_t> offsetOf(mlir::Type type, ArrayRef<int64_t> path);
  /// Returns an offset only if the GEP's indices are literals or constant ops.
  std::optional<int64_t> offsetOf(mlir::LLVM::GEPOp gep);
  std::optional<Displacement> displacementOf(mlir::LLVM::GEPOp gep,
                                             ConstantOf constantOf);
  /// Returns the path to the scalar that starts at `offset`.
  std::optional<FieldPath> fieldAt(mlir::Type type, int64_t offset);

private:
  /// Returns null if the type has no fixed size.
  llvm::Type *translate(mlir::Type type);
  std::optional<int64_t> elementOffset(mlir::Type aggregate, int64_t index);

  llvm::LLVMContext context;
  mlir::LLVM::TypeToLLVMIRTranslator translator{context};
  llvm::DenseMap<mlir::Type, llvm::Type *> translated;
};

/// Returns the value of a constant op of any dialect.
std::optional<int64_t> literalOf(mlir::Value value);

/// Whether `type` consists of accepted types alone, in arrays and structs that
/// have bodies.
bool isMadeOf(mlir::Type type, function_ref<bool(mlir::Type)> accepts);

} // namespace llvmlsp
