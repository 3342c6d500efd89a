// Where the parts of a function's declaration are written.
#pragma once

#include "Parse/Source.h"

namespace llvmlsp {

/// Returns the range of the `@name` that `op` defines.
Range symbolRange(const Source &source, mlir::Operation *op);
/// Returns the type after the `->`, with its attributes.
Syntax declaredResult(const Source &source, mlir::Operation *function);
/// Returns the range of a parameter or the result, or else that of the name.
Range declaredRange(const Source &source, mlir::Operation *function,
                    bool isResult, unsigned index);

} // namespace llvmlsp
