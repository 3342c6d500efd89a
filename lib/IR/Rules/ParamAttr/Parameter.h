#pragma once

#include "Base/Basics.h"
#include "Target/Layout.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

namespace llvmlsp {

/// An argument or result of a function, a call or an intrinsic.
struct Parameter {
  mlir::Operation *op;
  bool isResult;
  unsigned index;
  mlir::Type type;
  mlir::DictionaryAttr attrs;
};

struct Signature {
  mlir::TypeRange arguments;
  mlir::TypeRange results;
};

/// Returns nothing for an op that takes no parameter attributes. Like
/// `parametersOf`, it is safe on an op that has not been verified.
std::optional<Signature> signatureOf(mlir::Operation *op);

/// Returns the parameters that have attributes, in order and with the arguments
/// first.
SmallVector<Parameter, 4> parametersOf(mlir::Operation *op);

void removeAttr(Parameter &parameter, StringRef name);

/// Whether `type` is an LLVM type that can be held in memory.
bool isSized(mlir::Type type);

} // namespace llvmlsp
