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
  /// The memo is destroyed with the context, and is then null.
  std::shared_ptr<Memo> memo;

  /// Returns a context for parsing `bytes` of text. Setting one up costs more
  /// than checking a function, so it is shared between slices.
  mlir::MLIRContext &contextFor(size_t bytes);
  /// Like `contextFor`, but no earlier slice has used the context. No IR may be
  /// alive.
  mlir::MLIRContext &freshContextFor(size_t bytes);
  /// Returns the current context, for questions about dialects.
  mlir::MLIRContext &context() { return *current; }
  /// Whether an earlier slice than the current one has used the context.
  bool isContextReused() const { return slicesParsed > 1; }
  /// No IR may be alive during this call or during `tidy`.
  void renewContext();
  /// Takes an object that is slow to free, so that the answer need not wait for
  /// that. It is freed at the next parse or `tidy`, and must depend on nothing
  /// but the context.
  void discardLater(std::shared_ptr<void> garbage) {
    discarded.push_back(std::move(garbage));
  }
  /// Frees the discarded objects, and renews the context if it has grown, since
  /// a context never frees memory. Returns true if it has renewed the context.
  bool tidy();
  /// Whether a new process would be ready sooner than `tidy` could finish.
  bool isSpent() const;

private:
  std::unique_ptr<mlir::DialectRegistry> registry;
  std::unique_ptr<mlir::MLIRContext> current;
  std::vector<std::shared_ptr<void>> discarded;
  size_t bytesParsed = 0;
  size_t slicesParsed = 0;
};

/// Fills MLIR's pass registry. Cheap after the first call.
void registerPasses();

} // namespace llvmlsp
