#pragma once

#include "Base/Basics.h"

#include "mlir/IR/Diagnostics.h"

namespace llvmlsp {

/// Keeps the errors that MLIR emits on this thread while the collector lives,
/// and drops messages of lower severity.
class ErrorCollector {
public:
  explicit ErrorCollector(mlir::MLIRContext *context);

  std::vector<mlir::Diagnostic> errors;

private:
  mlir::ScopedDiagnosticHandler handler;
};

/// Wraps the location of every op under `root` so that `taggedOp` finds the op.
/// Written locations are shared between ops, so they do not identify an op.
void tagLocations(mlir::Operation *root);
mlir::Location tagged(mlir::Location location, mlir::Operation *op);
mlir::Location tagged(mlir::Location location, mlir::Value value);
mlir::Operation *taggedOp(mlir::Location location);

/// Returns an attribute, a type or the like as MLIR prints it.
template <typename T>
std::string printed(const T &value) {
  std::string text;
  llvm::raw_string_ostream(text) << value;
  return text;
}

} // namespace llvmlsp
