#pragma once

#include "Findings/PointerSummary.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Triple.h"

namespace llvmlsp {

/// A parameter or the result of a C function, as far as the target fixes it.
struct CType {
  enum Kind : uint8_t { Void, Integer, Float, Pointer, Unknown };
  Kind kind = Unknown;
  /// Zero if it may have any of several.
  unsigned bits = 0;
  /// Such as `size_t`.
  StringRef name = {};
  /// It counts bytes or elements.
  bool isSize = false;
  /// What the function does through a pointer, where it does only one thing.
  Effects effects = 0;

  /// Whether a value of `type` goes where this one is looked for. Of a vector
  /// or an aggregate, that is not told here.
  bool admits(mlir::Type type, unsigned pointerBits) const;
};

struct CPrototype {
  CType result;
  SmallVector<CType, 4> parameters;
  bool isVariadic = false;
};

/// What LLVM knows of a target's C library.
class CLibrary {
public:
  /// The triple may be unknown, and then so are the sizes that depend on it.
  CLibrary(llvm::Triple triple, unsigned pointerBits)
      : triple(std::move(triple)), pointerBits(pointerBits) {}

  const llvm::Triple triple;

  /// Null if the target's library has no such function, as no GPU's has.
  const CPrototype *prototypeOf(StringRef name);
  /// The same for a function that is left to the library: it has no body, and
  /// no `nobuiltin`.
  const CPrototype *prototypeOf(mlir::LLVM::LLVMFuncOp function);

  unsigned addressBits() const { return pointerBits; }
  CType intType() const;
  CType longType() const;
  CType sizeType() const;
  /// The attribute with which an `int` is passed; empty if it needs none.
  StringRef extensionOfInt(bool isSigned) const;

private:
  std::optional<CPrototype> lookUp(StringRef name) const;

  unsigned pointerBits;
  llvm::StringMap<std::optional<CPrototype>> known;
};

/// Whether the function's `passthrough` has that flag.
bool passesThrough(mlir::LLVM::LLVMFuncOp function, StringRef flag);

} // namespace llvmlsp
