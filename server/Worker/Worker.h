#pragma once

#include "Messages/Death.h"
#include "Worker/Grants.h"

#include <atomic>
#include <functional>
#include <memory>

namespace llvmlsp {

/// How many steps a run has done so far. Any thread may read it.
using StepCounter = std::shared_ptr<std::atomic<uint64_t>>;

/// An encoded query, with what a worker may spend on it and reach for it.
struct Request {
  std::string bytes;
  Budget budget;
  Grants grants;
  StepCounter steps = nullptr;
};

/// Answers requests. Its functions block, and are for one thread at a time.
class Worker {
public:
  virtual ~Worker() = default;

  /// Prepares the worker before it is needed.
  virtual void warmUp() {}
  /// Prepares the worker again, once the outcome of a call has been passed on.
  virtual void recover() {}
  /// If `isCancelled` becomes true, the call may give up.
  virtual Outcome<std::string> call(const Request &request,
                                    const std::atomic<bool> &isCancelled) = 0;
};

using WorkerFactory = std::function<std::unique_ptr<Worker>()>;

} // namespace llvmlsp
