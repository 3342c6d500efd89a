#pragma once

#include "Base/Basics.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

/// The one view that rules have of an `llvm.call` or an `llvm.invoke`.
struct Call {
  /// Returns nothing for any other op, for a call of an intrinsic, and for an
  /// `llvm.invoke` with too few arguments, which only LLVM's verifier refuses.
  static std::optional<Call> of(mlir::Operation *op,
                                mlir::SymbolTableCollection &symbols);

  mlir::CallOpInterface op;
  /// The callee is null unless the call names an `llvm.func`.
  mlir::LLVM::LLVMFuncOp callee;
  /// There is an argument for each of the callee's parameters, and maybe more.
  llvm::MutableArrayRef<mlir::OpOperand> arguments;

  unsigned indexOf(const mlir::OpOperand &argument) const {
    return &argument - arguments.data();
  }
  /// Returns the `PointerUse::field` of an argument that is a pointer.
  uint32_t fieldOf(const mlir::OpOperand &argument) const;
  /// Whether the call or its callee gives an argument this attribute.
  bool hasAttr(unsigned index, StringRef name) const;
  bool callsDeclaration() const {
    return callee && mlir::LLVM::LLVMFuncOp(callee).isExternal();
  }
  bool callsDefinition() const { return callee && !callsDeclaration(); }
};

/// Returns the attributes of a call's or a function's argument, or null.
mlir::DictionaryAttr argumentAttrs(mlir::Operation *op, size_t index);

} // namespace llvmlsp
