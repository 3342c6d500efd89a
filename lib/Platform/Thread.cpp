#include "Platform/Thread.h"

#include "Platform/Exit.h"

#include "llvm/Support/Errno.h"

namespace llvmlsp {

llvm::Expected<Thread> Thread::tryToStart(Work work) {
  Thread thread;
  auto *pending = new Work(std::move(work));
  int error = pthread_create(
      &thread.handle, nullptr,
      [](void *argument) -> void * {
        (*std::unique_ptr<Work>(static_cast<Work *>(argument)))();
        return nullptr;
      },
      pending);
  if (error == 0)
    return thread;
  delete pending;
  return llvm::createStringError("cannot start a thread: " +
                                 llvm::sys::StrError(error));
}

Thread Thread::start(Work work) {
  llvm::Expected<Thread> thread = tryToStart(std::move(work));
  if (!thread)
    giveUp(llvm::toString(thread.takeError()));
  return *thread;
}

} // namespace llvmlsp
