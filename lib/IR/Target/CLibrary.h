#pragma once

#include "Target/CTypes.h"

#include "llvm/ADT/StringMap.h"

namespace llvmlsp {

struct CPrototype {
  CType result;
  SmallVector<CType, 4> parameters;
  bool isVariadic = false;
};

/// What LLVM knows of a target's C library.
class CLibrary {
public:
  CLibrary(llvm::Triple triple, unsigned pointerBits)
      : types(std::move(triple), pointerBits) {}

  const CTypes types;

  /// Returns null if the target's library has no such function. A GPU's library
  /// has none.
  const CPrototype *prototypeOf(StringRef name);
  /// Returns the prototype of a declaration, with the hidden parameters that it
  /// has, such as `sret`, so that the two line up. Returns null for a function
  /// that is not left to the library, or is too unlike the library's.
  const CPrototype *prototypeOf(mlir::LLVM::LLVMFuncOp function);
  /// Whether `function`, which may be null, has no body and no `nobuiltin`, and
  /// is for a target that has a C library.
  bool mayDefine(mlir::LLVM::LLVMFuncOp function) const;

private:
  llvm::StringMap<std::optional<CPrototype>> byName;
  llvm::DenseMap<std::pair<const CPrototype *, mlir::Type>,
                 std::unique_ptr<CPrototype>>
      byDeclaration;
};

/// Whether the function's `passthrough` has that flag.
bool passesThrough(mlir::LLVM::LLVMFuncOp function, StringRef flag);

} // namespace llvmlsp
