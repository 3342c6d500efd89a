#pragma once

#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/ThreadPool.h"

#include <atomic>

namespace llvmlsp {

/// While this object lives, the context is thread-safe and has threads.
/// Afterwards no thread is left, so the process can fork.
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

  /// Calls `work` with each number below `size`, on this thread and the others.
  void forEach(size_t size, llvm::function_ref<void(size_t)> work) {
    std::atomic<size_t> next = 0;
    auto drain = [&] {
      for (size_t index = 0; (index = next++) < size;)
        work(index);
    };
    for (unsigned other = 1; other < count(); ++other)
      pool.async(drain);
    drain();
    pool.wait();
  }

private:
  llvm::DefaultThreadPool pool;
  mlir::MLIRContext &context;
};

} // namespace llvmlsp
