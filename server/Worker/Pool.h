#pragma once

#include "Platform/Thread.h"
#include "Worker/EventLoop.h"
#include "Worker/Worker.h"

namespace llvmlsp {

using RawCallback = llvm::unique_function<void(Outcome<std::string>)>;

enum class Priority : uint8_t {
  /// Someone is waiting. The query may use a spare worker when all the others
  /// are busy.
  Interactive,
  Normal,
  /// The query leaves a worker free for the others, if there is more than one
  /// worker.
  Background,
};

/// Hands encoded queries to workers. Use it only on the loop's thread, which is
/// also where callbacks run, though never before `submit` has returned.
class Pool {
  struct Task {
    Request request;
    RawCallback done;
    std::atomic<bool> isCancelled = false;
  };

public:
  /// Dropping a ticket stops the work; the callback is then destroyed, not
  /// called.
  class [[nodiscard]] Ticket {
  public:
    Ticket() = default;
    Ticket(Ticket &&) = default;
    Ticket &operator=(Ticket &&other) noexcept;
    ~Ticket();

    /// Returns a pointer that expires when the work has ended, which may be
    /// after the ticket was dropped.
    std::weak_ptr<const void> watch() const { return task; }

  private:
    friend class Pool;
    std::shared_ptr<Task> task;
  };

  Pool(EventLoop &loop, const WorkerFactory &createWorker, unsigned size);
  ~Pool() { shutDown(); }
  void shutDown();

  /// Starts workers ahead of need.
  void warmUp();
  unsigned size() const { return slots.size() - 1; }
  /// Whether work of this priority would start at once.
  bool hasRoomFor(Priority priority) const;
  bool isIdle() const { return busy == 0 && undelivered == 0; }

  Ticket submit(Request request, Priority priority, RawCallback done);
  /// Runs `step` on the loop, after the events that are waiting now and any
  /// `delay`.
  Ticket defer(EventLoop::Task step, std::chrono::milliseconds delay = {});

private:
  /// A worker, and the thread that waits on it.
  struct Slot {
    std::unique_ptr<Worker> worker;
    EventLoop inbox;
    bool isStopping = false;
    Thread thread;
    /// Only the loop's thread may use this.
    std::shared_ptr<Task> running;
    /// The size of the worker's last request. After a large one, a worker frees
    /// memory or restarts.
    size_t burden = SIZE_MAX;
  };

  void dispatch();
  Slot &freeSlotFor(const Task &task);
  void run(Slot &slot, std::shared_ptr<Task> task);

  EventLoop &loop;
  std::deque<Slot> slots;
  std::array<std::deque<std::shared_ptr<Task>>, 3> waiting;
  unsigned busy = 0;
  unsigned undelivered = 0;
};

} // namespace llvmlsp
