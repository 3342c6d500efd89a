#include "Run/Gpu/Order.h"

namespace llvmlsp::run {

using Ticks = std::vector<uint32_t>;

void Order::beginBlock(uint32_t index, uint32_t threads) {
  block = index;
  clocks.assign(threads, {});
}

bool Order::isBefore(Moment moment, uint32_t thread) const {
  const Clock &clock = clocks[thread];
  if (moment.block != block)
    return moment.block < clock.past.blocks;
  if (moment.agent == thread)
    return true;
  const Ticks *ticks = clock.past.ticks.get();
  return (ticks && moment.agent < ticks->size() &&
          moment.tick <= (*ticks)[moment.agent]) ||
         (threadOf(moment) == thread &&
          moment.tick <= clock.finished[moment.agent / threadCount()]);
}

void Order::join(Past &into, const Past &other) {
  into.blocks = std::max(into.blocks, other.blocks);
  if (!into.ticks)
    into.ticks = other.ticks;
  if (!other.ticks || into.ticks == other.ticks)
    return;
  if (lastJoin[0] != into.ticks || lastJoin[1] != other.ticks) {
    Ticks joined = *into.ticks;
    joined.resize(std::max(joined.size(), other.ticks->size()));
    std::transform(other.ticks->begin(), other.ticks->end(), joined.begin(),
                   joined.begin(), std::ranges::max);
    lastJoin = {into.ticks, other.ticks,
                joined == *other.ticks ? other.ticks
                : joined == *into.ticks
                    ? into.ticks
                    : std::make_shared<Ticks>(std::move(joined))};
  }
  into.ticks = lastJoin[2];
}

void Order::bringToThisBlock(Signal &signal) const {
  if (signal.block == block)
    return;
  bool hasRelease = signal.past.ticks || !signal.news.empty();
  signal = {{nullptr, hasRelease ? signal.block + 1 : signal.past.blocks},
            block};
}

void Order::settle(Signal &signal) const {
  bringToThisBlock(signal);
  if (signal.news.empty())
    return;
  Ticks ticks = signal.past.ticks ? *signal.past.ticks : Ticks(threadCount());
  for (auto [agent, tick] : signal.news) {
    ticks.resize(std::max<size_t>(ticks.size(), agent + 1));
    ticks[agent] = std::max(ticks[agent], tick);
  }
  signal.news.clear();
  signal.past.ticks = std::make_shared<Ticks>(std::move(ticks));
}

void Order::release(uint32_t thread, Signal &signal) {
  release(thread, Queue::Own, signal);
  for (Queue queue : {Queue::Copies, Queue::BulkCopies, Queue::Products})
    releaseFinished(thread, queue, signal);
}

void Order::releaseFinished(uint32_t thread, Queue queue, Signal &signal) {
  bringToThisBlock(signal);
  if (uint32_t tick = clocks[thread].finished[static_cast<unsigned>(queue)])
    signal.news.emplace_back(agentOf(thread, queue), tick);
}

void Order::release(uint32_t thread, Queue queue, Signal &signal) {
  // A signal that nobody acquires must not grow without end.
  if (signal.news.size() > kQueueCount * threadCount())
    settle(signal);
  bringToThisBlock(signal);
  Clock &clock = clocks[thread];
  join(signal.past, clock.past);
  signal.news.emplace_back(agentOf(thread, queue),
                           clock.ticks[static_cast<unsigned>(queue)]++);
}

void Order::acquire(uint32_t thread, Signal &signal) {
  settle(signal);
  join(clocks[thread].past, signal.past);
}

void Order::forward(Signal &from, Signal &to) {
  settle(from);
  bringToThisBlock(to);
  join(to.past, from.past);
}

void Order::commit(uint32_t thread, Queue queue) {
  Clock &clock = clocks[thread];
  auto index = static_cast<unsigned>(queue);
  clock.groups[index].push_back(clock.ticks[index]++);
}

std::pair<uint32_t, uint32_t> Order::await(uint32_t thread, Queue queue,
                                           size_t pending) {
  Clock &clock = clocks[thread];
  auto index = static_cast<unsigned>(queue);
  uint32_t first = clock.finished[index] + 1;
  if (auto &groups = clock.groups[index]; groups.size() > pending) {
    clock.finished[index] = groups[groups.size() - pending - 1];
    groups.erase(groups.begin(), groups.end() - pending);
  }
  return {first, clock.finished[index] + 1};
}

} // namespace llvmlsp::run
