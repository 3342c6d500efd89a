// What happens before what, among the threads of a launch.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp::run {

/// A thread works itself, and in the background on each of the other queues.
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
  /// For each agent of the running block, the last tick. Threads share it.
  std::shared_ptr<const std::vector<uint32_t>> ticks;
  /// How many blocks have. Whoever learns of a block is taken to learn of all
  /// of it and of those before it, which may hide a race but never makes one
  /// up.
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
  /// Whether it is known to be over when `thread` does its next step.
  bool isBefore(Moment moment, uint32_t thread) const;

  /// What the thread has done or learnt comes before what follows an `acquire`.
  void release(uint32_t thread, Signal &signal);
  /// The same for all that it has started on a queue, finished or not.
  void release(uint32_t thread, Queue queue, Signal &signal);
  /// Releases only the work on that queue for which the thread has waited.
  void releaseFinished(uint32_t thread, Queue queue, Signal &signal);
  void acquire(uint32_t thread, Signal &signal);
  /// Adds all of `from` to `to`.
  void forward(Signal &from, Signal &to);

  /// Keeps only the block's number of what an earlier block has released.
  void bringToThisBlock(Signal &signal) const;

  /// Closes the group of all that was started on the queue since the last one.
  void commit(uint32_t thread, Queue queue);
  /// Finishes all of its closed groups but the newest `pending`. Returns the
  /// ticks that this ends, as a half-open range.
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
  /// The threads of a warp or a block tend to make the same join in turn.
  std::array<decltype(Past::ticks), 3> lastJoin;
};

} // namespace llvmlsp::run
