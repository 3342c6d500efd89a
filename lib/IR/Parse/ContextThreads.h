#pragma once

#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/ThreadPool.h"

namespace llvmlsp {

/// While it lives, a context is thread-safe and has threads. Afterwards none is
/// left, so the process can fork.
class ContextThreads {
public:
  explicit ContextThreads(mlir::MLIRContext &context)
      : pool(llvm::hardware_concurrency(count())), context(context) {
    context.setThreadPool(pool);
  }
  ContextThreads(const ContextThreads &) = delete;
  ~ContextThreads() { context.disableMultithreading(); }

  /// More threads would mostly wait for the context's locks.
  static unsigned count() {
    return std::min(llvm::hardware_concurrency().compute_thread_count(), 8U);
  }

  llvm::DefaultThreadPool pool;

private:
  mlir::MLIRContext &context;
};

} // namespace llvmlsp
