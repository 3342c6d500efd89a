#pragma once

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/Support/Error.h"

#include <pthread.h>

namespace llvmlsp {

/// Without exceptions, `std::thread` can only abort if it cannot start. This
/// one says why. Unless it is joined, it runs on until the process ends.
class Thread {
public:
  using Work = llvm::unique_function<void()>;

  static llvm::Expected<Thread> tryToStart(Work work);
  /// Gives up the whole process if it cannot.
  static Thread start(Work work);

  void join() const { pthread_join(handle, nullptr); }

private:
  pthread_t handle = {};
};

} // namespace llvmlsp
