#pragma once

#include "Findings/PointerSummary.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/TargetParser/Triple.h"

namespace llvmlsp {

/// A parameter or the result of a C function, as far as the target fixes it.
struct CType {
  enum Kind : uint8_t { Void, Integer, Float, Pointer, Unknown };
  Kind kind = Unknown;
  /// Zero if the type may have any of several widths.
  unsigned bits = 0;
  /// How a message names the type, such as "'size_t'" or "a pointer".
  StringRef name = {};
  bool isSigned = true;
  /// The value counts bytes or elements.
  bool isSize = false;
  bool isLongDouble = false;
  /// If this is not zero, the function uses only this many low bits of an
  /// `int`.
  unsigned usedBits = 0;
  /// What the function does through a pointer, where it does only one thing.
  Effects effects = 0;
};

/// C's types on one target, and how they are passed. LLVM has no table of this,
/// so a test compares it with clang's output for each target.
class CTypes {
public:
  /// The triple may be unknown, and then so are the sizes that depend on it.
  CTypes(llvm::Triple triple, unsigned pointerBits)
      : triple(std::move(triple)), pointerBits(pointerBits) {}

  const llvm::Triple triple;
  const unsigned pointerBits;

  CType intType() const;
  CType longType() const;
  CType sizeType() const;
  CType doubleType() const;
  CType longDoubleType() const;
  CType pointerType() const;

  /// Whether a value of type `given` arrives where C looks for `wanted`. A
  /// vector or an aggregate is not judged.
  bool admits(const CType &wanted, mlir::Type given) const;
  /// Returns null if no one type is sure to be passed as C passes `type`.
  mlir::Type spell(const CType &type, mlir::MLIRContext *context) const;
  /// Returns the attribute with which a caller must extend an argument, or an
  /// empty string.
  StringRef extensionOf(const CType &type) const;

  /// Whether clang passes and returns `type` through a pointer.
  bool isPassedInMemory(const CType &type) const;
  /// Appends `wanted` to `passed`, in the form that `given` has at that place:
  /// as it is, as a pointer, or after clang's padding.
  void appendAsPassed(const CType &wanted, mlir::TypeRange given,
                      llvm::SmallVectorImpl<CType> &passed) const;

  /// Whether a caller may pass more arguments than the callee takes, and ignore
  /// its result.
  bool toleratesSurplus(mlir::LLVM::CConv convention) const;

private:
  bool alignsLongDoubleWithPadding() const;
};

} // namespace llvmlsp
