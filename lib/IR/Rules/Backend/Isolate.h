// Takes one op out of its function, as LLVM IR that a backend can try alone.
#pragma once

#include "Parse/Source.h"

namespace llvmlsp {

struct Isolated {
  std::string ir;
  /// The first target intrinsic that it calls, if any.
  std::string intrinsic;
};

/// A function that holds only `op`, a verified op within `function`. Constant
/// operands stay constant, and the others become arguments. Nothing if that
/// does not translate.
std::optional<Isolated> isolateOp(const Source &source, mlir::Operation *op,
                                  mlir::Operation *function);

/// A function that only copies a value of `type`.
std::optional<Isolated> isolateType(mlir::Type type, mlir::Operation *function);

/// Whether the translator makes a constant of it.
bool isConstant(mlir::Value value);

} // namespace llvmlsp
