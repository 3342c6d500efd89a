// The happens-before relation among the threads of a launch.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp::run {

/// A thread's own instructions are one queue. Its asynchronous work is on the
/// others.
enum class Queue : uint8_t { Own, Copies, BulkCopies, Products };
constexpr unsigned kQueueCount = 4;

/// When something was done. An *agent* is one queue of one thread of the block.
struct Moment {
  uint32_t block = 0, agent = 0;
  /// The agent's clock, which starts at 1.
  uint32_t tick = 0;
};

/// All that has happened before some point.
struct Past {
  /// The last tick of each agent of the running block. Threads share this
  /// vector.
  std::shared_ptr<const std::vector<uint32_t>> ticks;
  /// How many whole blocks have happened before. A thread that synchronises
  /// with a block is assumed to come after all of that block and of those
  /// before it, which may hide a race but never invents one.
  uint32_t blocks = 0;
};

/// What threads have released to a barrier or an atomic variable.
struct Signal {
  Past past;
  uint32_t block = 0;
  /// Agents' ticks that `past` does not have yet.
  SmallVector<std::pair<uint32_t, uint32_t>, 1> news;
};

/// The vector clocks of one block's threads.
class Order {
public:
  void beginBlock(uint32_t block, uint32_t threads);

  Moment now(uint32_t thread, Queue queue) const {
    return {block, agentOf(thread, queue),
            clocks[thread].ticks[static_cast<unsigned>(queue)]};
  }
  uint32_t threadOf(Moment moment) const {
    return moment.agent % threadCount();
  }
  Queue queueOf(Moment moment) const {
    return static_cast<Queue>(moment.agent / threadCount());
  }
  const Past &pastOf(uint32_t thread) const { return clocks[thread].past; }
  /// Whether `moment` is known to happen before the next step of `thread`.
  bool isBefore(Moment moment, uint32_t thread) const;

  /// Makes all that the thread has done or acquired happen before whatever
  /// follows an `acquire` of the signal.
  void release(uint32_t thread, Signal &signal);
  /// Releases all the work that the thread has started on a queue, finished or
  /// not.
  void release(uint32_t thread, Queue queue, Signal &signal);
  /// Releases only the work on that queue for which the thread has waited.
  void releaseFinished(uint32_t thread, Queue queue, Signal &signal);
  void acquire(uint32_t thread, Signal &signal);
  /// Adds all of `from` to `to`.
  void forward(Signal &from, Signal &to);

  /// Reduces what an earlier block has released to just that block's number.
  void bringToThisBlock(Signal &signal) const;

  /// Closes the group of all that was started on the queue since the last one.
  void commit(uint32_t thread, Queue queue);
  /// Finishes all of the queue's closed groups but the newest `pending`.
  /// Returns the ticks that this ends, as a half-open range.
  std::pair<uint32_t, uint32_t> await(uint32_t thread, Queue queue,
                                      size_t pending);

private:
  struct Clock {
    Past past;
    std::array<uint32_t, kQueueCount> ticks = {1, 1, 1, 1}, finished = {};
    /// The last tick of each group that is closed and not waited for.
    std::array<SmallVector<uint32_t, 4>, kQueueCount> groups;
  };

  uint32_t threadCount() const { return clocks.size(); }
  uint32_t agentOf(uint32_t thread, Queue queue) const {
    return static_cast<uint32_t>(queue) * threadCount() + thread;
  }
  void join(Past &into, const Past &other);
  void settle(Signal &signal) const;

  uint32_t block = 0;
  std::vector<Clock> clocks;
  /// The last join is cached, since the threads of a warp or a block tend to
  /// make the same one in turn.
  std::array<decltype(Past::ticks), 3> lastJoin;
};

} // namespace llvmlsp::run
