#pragma once

#include "llvm/ADT/FunctionExtras.h"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace llvmlsp {

/// Tasks that any thread may post and one thread runs, in order.
class EventLoop {
public:
  using Task = llvm::unique_function<void()>;

  void post(Task task) {
    std::scoped_lock lock(mutex);
    tasks.push_back(std::move(task));
    posted.notify_one();
  }

  /// Waits for a task, then runs all that there are.
  void runPending() {
    std::unique_lock lock(mutex);
    posted.wait(lock, [&] { return !tasks.empty(); });
    std::deque<Task> taken = std::exchange(tasks, {});
    lock.unlock();
    for (; !taken.empty(); taken.pop_front())
      taken.front()();
  }

private:
  std::mutex mutex;
  std::condition_variable posted;
  std::deque<Task> tasks;
};

} // namespace llvmlsp
