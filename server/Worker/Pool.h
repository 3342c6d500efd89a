#pragma once

#include "server/Worker/EventLoop.h"
#include "server/Worker/Process.h"

#include <thread>

namespace llvmlsp {

using RawCallback = llvm::unique_function<void(Outcome<std::string>)>;

enum class Priority : uint8_t {
  /// Someone is waiting. May use a spare worker when all the others are busy.
  Interactive,
  Normal,
  /// Leaves a worker free for the others, where there is more than one.
  Background,
};

/// Runs queries in worker processes. Use it only on the loop's thread, which is
/// also where callbacks run, though never before `submit` has returned.
class Pool {
  struct Task {
    std::string request;
    Budget budget;
    RawCallback done;
    std::atomic<bool> isCancelled = false;
  };

public:
  /// Dropping it stops the work; the callback is then destroyed, not called.
  class [[nodiscard]] Ticket {
  public:
    Ticket() = default;
    Ticket(Ticket &&) = default;
    Ticket &operator=(Ticket &&other) noexcept;
    ~Ticket();

    /// Expires when the work has ended, which may be after the ticket has.
    std::weak_ptr<const void> watch() const { return task; }

  private:
    friend class Pool;
    std::shared_ptr<Task> task;
  };

  Pool(EventLoop &loop, const std::string &executable, unsigned size);
  ~Pool();

  /// Starts workers ahead of need.
  void warmUp();
  unsigned size() const { return slots.size() - 1; }
  /// Whether work of this priority would start at once.
  bool hasRoomFor(Priority priority) const;
  bool isIdle() const { return busy == 0 && undelivered == 0; }

  template <typename Query, typename Callback>
  Ticket submit(const Query &query, Budget budget, Priority priority,
                Callback done) {
    return submitBytes(
        encodeRequest(query), budget, priority,
        [done = std::move(done)](Outcome<std::string> outcome) mutable {
          done(decode<AnswerTo<Query>>(outcome));
        });
  }

  Ticket submitBytes(std::string request, Budget budget, Priority priority,
                     RawCallback done);
  /// Runs `step` on the loop, after the events that are waiting now.
  Ticket defer(EventLoop::Task step);

  template <typename Answer>
  static Outcome<Answer> decode(const Outcome<std::string> &outcome) {
    if (const auto *death = std::get_if<Death>(&outcome))
      return *death;
    StringRef bytes = std::get<std::string>(outcome);
    return wire::read<Answer>(bytes);
  }

private:
  /// A process, and the thread that waits on it.
  struct Slot {
    explicit Slot(const std::string &executable) : process(executable) {}

    Process process;
    EventLoop inbox;
    bool isStopping = false;
    std::thread thread;
    /// Belongs to the loop's thread.
    std::shared_ptr<Task> running;
  };

  void dispatch();
  void run(Slot &slot, std::shared_ptr<Task> task);

  EventLoop &loop;
  std::deque<Slot> slots;
  std::array<std::deque<std::shared_ptr<Task>>, 3> waiting;
  unsigned busy = 0;
  unsigned undelivered = 0;
};

} // namespace llvmlsp
