#pragma once

#include "llvm/ADT/FunctionExtras.h"

#include <condition_variable>
#include <deque>
#include <map>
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

  void postAfter(std::chrono::milliseconds delay, Task task) {
    if (delay.count() == 0)
      return post(std::move(task));
    std::scoped_lock lock(mutex);
    timers.emplace(Clock::now() + delay, std::move(task));
    posted.notify_one();
  }

  /// Waits for a task, then runs all the pending tasks.
  void runPending() {
    std::unique_lock lock(mutex);
    for (;;) {
      while (!timers.empty() && timers.begin()->first <= Clock::now())
        tasks.push_back(std::move(timers.extract(timers.begin()).mapped()));
      if (!tasks.empty())
        break;
      if (timers.empty())
        posted.wait(lock);
      else
        posted.wait_until(lock, timers.begin()->first);
    }
    std::deque<Task> taken = std::exchange(tasks, {});
    lock.unlock();
    for (; !taken.empty(); taken.pop_front())
      taken.front()();
  }

private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex;
  std::condition_variable posted;
  std::deque<Task> tasks;
  std::multimap<Clock::time_point, Task> timers;
};

} // namespace llvmlsp
