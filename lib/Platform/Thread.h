#pragma once

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/Support/Error.h"

#include <pthread.h>

namespace llvmlsp {

/// Without exceptions, `std::thread` can only abort if it cannot start. This
/// one says why.
class Thread {
public:
  using Work = llvm::unique_function<void()>;

  static llvm::Expected<Thread> tryToStart(Work work);
  /// Starts a thread, or ends the whole process if it cannot.
  [[nodiscard]] static Thread start(Work work);
  /// Like `start`, but for a thread that no one waits for. Its stack is freed
  /// when it ends.
  static void startDetached(Work work) {
    pthread_detach(start(std::move(work)).handle);
  }

  void join() const { pthread_join(handle, nullptr); }

private:
  pthread_t handle = {};
};

} // namespace llvmlsp
