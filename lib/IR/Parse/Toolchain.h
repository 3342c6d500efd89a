#pragma once

#include "Target/Subtarget.h"

#include <memory>

namespace mlir {
class DialectRegistry;
class MLIRContext;
} // namespace mlir

namespace llvmlsp {

struct Memo;

/// MLIR with every upstream dialect and translation, and LLVM with every
/// target. Not thread-safe: a worker process has one.
class Toolchain {
public:
  Toolchain();
  /// Adds a project's own dialects.
  explicit Toolchain(const mlir::DialectRegistry &extra);
  ~Toolchain();

  Backends backends;
  /// It goes with the context, after which it is null.
  std::shared_ptr<Memo> memo;

  /// A context for parsing `bytes` of text. Setting one up costs more than
  /// checking a function, so it is shared between slices.
  mlir::MLIRContext &contextFor(size_t bytes);
  /// The same, for asking about dialects.
  mlir::MLIRContext &context() { return *current; }
  /// Whether an earlier slice than the current one has used the context.
  bool isContextReused() const { return slicesParsed > 1; }
  /// No IR may be alive during either of these.
  void renewContext();
  /// Renews the context if it has grown, since a context never frees. True if
  /// so.
  bool tidy();

private:
  std::unique_ptr<mlir::DialectRegistry> registry;
  std::unique_ptr<mlir::MLIRContext> current;
  size_t bytesParsed = 0;
  size_t slicesParsed = 0;
};

/// Fills MLIR's pass registry. Cheap after the first call.
void registerPasses();

} // namespace llvmlsp
