// The function that a run starts with, and how values reach it.
#pragma once

#include "Messages/Run.h"
#include "Run/Values/Shape.h"

#include "mlir/IR/BuiltinTypes.h"

namespace llvm {
class Argument;
class Function;
} // namespace llvm

namespace llvmlsp {
struct ReadyModule;
} // namespace llvmlsp

namespace llvmlsp::run {

/// One parameter as the user sees it, which may be several of LLVM's.
struct Parameter {
  enum Passing : uint8_t {
    /// The parameter is one value of any type.
    Plain,
    /// A `memref` or a `tensor`, as the fields of its descriptor.
    Descriptor,
    /// An unranked `memref` or `tensor`, as its rank and the address of its
    /// descriptor.
    Unranked,
    /// A ranked `memref` or `tensor`, as the address of its first element.
    BarePointer,
  };

  std::string name;
  mlir::Type type;
  Passing passing = Plain;
  const llvm::Argument *first = nullptr;

  /// Returns the type of each number or pointer in a `Plain` parameter.
  SmallVector<ElementType> scalars(Shapes &shapes) const;
};

struct Entry {
  /// `given` holds the array of each argument that is a buffer.
  static llvm::Expected<Entry> find(const ReadyModule &ready,
                                    const RunOptions &options,
                                    ArrayRef<const Array *> given);

  const llvm::Function *function = nullptr;
  SmallVector<Parameter> parameters = {};
  /// If there are several results, they are the fields of LLVM's one result.
  SmallVector<mlir::Type> results = {};
  /// Whether the written types say more than LLVM's do, as a `memref` does.
  bool isAboveLlvm = false;

  std::optional<RunSignature> signature() const;
};

/// Returns null for a text that is not a type.
mlir::Type parseTypeQuietly(StringRef text, mlir::MLIRContext *context);
std::string spelling(mlir::Type type);

/// Returns the type of a scalar within a value of the type `written`. LLVM's
/// type is not enough, since it holds a small float as an integer and has no
/// sign.
ElementType typeWithin(mlir::Type written, const Shape &scalar);

/// How the numbers are laid out in one element of a buffer, or in a value.
struct Packing {
  ElementType type;
  /// The shape is empty for a scalar, and `{2}` for a complex number.
  std::vector<uint64_t> shape = {};

  /// Returns nothing unless `type` is numbers with no gap between them.
  static std::optional<Packing> of(mlir::Type type);
  bool isIndex() const { return type.name == "index"; }
};

} // namespace llvmlsp::run
