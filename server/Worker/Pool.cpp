#include "Worker/Pool.h"

namespace llvmlsp {

Pool::Ticket &Pool::Ticket::operator=(Ticket &&other) noexcept {
  Ticket previous(std::move(*this));
  task = std::move(other.task);
  return *this;
}

Pool::Ticket::~Ticket() {
  if (!task)
    return;
  task->isCancelled = true;
  task->done = nullptr;
}

Pool::Pool(EventLoop &loop, const WorkerFactory &createWorker, unsigned size)
    : loop(loop) {
  for (unsigned i = 0; i <= size; ++i) {
    Slot &slot = slots.emplace_back();
    slot.worker = createWorker();
    slot.thread = Thread::start([&slot] {
      while (!slot.isStopping)
        slot.inbox.runPending();
    });
  }
}

void Pool::shutDown() {
  for (Slot &slot : slots) {
    if (slot.running)
      slot.running->isCancelled = true;
    slot.inbox.post([&slot] { slot.isStopping = true; });
  }
  for (Slot &slot : slots)
    slot.thread.join();
  slots.clear();
}

void Pool::warmUp() {

  for (Slot &slot : llvm::make_range(slots.begin(), slots.begin() + 2)) {
    slot.burden = 0;
    slot.inbox.post([&slot] { slot.worker->warmUp(); });
  }
}

bool Pool::hasRoomFor(Priority priority) const {
  switch (priority) {
  case Priority::Interactive:
    return busy <= size();
  case Priority::Normal:
    return busy < size();
  case Priority::Background:
    break;
  }
  return busy < std::max(1U, size() - 1);
}

Pool::Ticket Pool::submit(Request request, Priority priority,
                          RawCallback done) {
  Ticket ticket;
  ticket.task = std::make_shared<Task>();
  ticket.task->request = std::move(request);
  ticket.task->done = std::move(done);
  waiting[llvm::to_underlying(priority)].push_back(ticket.task);
  dispatch();
  return ticket;
}

Pool::Ticket Pool::defer(EventLoop::Task step,
                         std::chrono::milliseconds delay) {
  Ticket ticket;
  ticket.task = std::make_shared<Task>();
  ticket.task->done = [step = std::move(step)](
                          const Outcome<std::string> &) mutable { step(); };
  ++undelivered;
  loop.postAfter(delay, [this, task = ticket.task] {
    --undelivered;
    if (RawCallback done = std::move(task->done))
      done({});
  });
  return ticket;
}

/// A large request takes the first worker, so that the others stay fresh for
/// typing. Any other request takes the least burdened worker, and never starts
/// one without need.
Pool::Slot &Pool::freeSlotFor(const Task &task) {
  constexpr size_t kSlightBytes = 64 << 10, kLargeBytes = 256 << 10;
  bool isLarge = task.request.bytes.size() >= kLargeBytes;
  return *std::ranges::min_element(slots, {}, [&](const Slot &slot) {
    return std::pair(slot.running != nullptr,
                     isLarge ? 0 : slot.burden / kSlightBytes);
  });
}

void Pool::dispatch() {
  for (auto [priority, queue] : llvm::enumerate(waiting))
    for (; !queue.empty() && hasRoomFor(static_cast<Priority>(priority));
         queue.pop_front())
      if (!queue.front()->isCancelled)
        run(freeSlotFor(*queue.front()), queue.front());
}

void Pool::run(Slot &slot, std::shared_ptr<Task> task) {
  ++busy;
  slot.burden = task->request.bytes.size();
  slot.running = std::move(task);
  slot.inbox.post([this, &slot, &task = *slot.running] {
    Outcome<std::string> outcome =
        slot.worker->call(std::exchange(task.request, {}), task.isCancelled);
    bool hasDied = std::holds_alternative<Death>(outcome);
    loop.post([this, &slot, hasDied, outcome = std::move(outcome)]() mutable {
      --busy;
      if (hasDied)
        slot.burden = SIZE_MAX;
      // The callback may drop its own ticket.
      RawCallback done = std::move(std::exchange(slot.running, nullptr)->done);
      dispatch();
      if (done)
        done(std::move(outcome));
    });
    slot.worker->recover();
  });
}

} // namespace llvmlsp
