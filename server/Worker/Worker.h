#pragma once

#include "Worker/Outcome.h"

#include <atomic>
#include <functional>
#include <memory>

namespace llvmlsp {

/// Answers encoded queries. Blocking, and for one thread at a time.
class Worker {
public:
  virtual ~Worker() = default;

  /// Gets ready ahead of need.
  virtual void warmUp() {}
  /// If `isCancelled` becomes true, it may give up.
  virtual Outcome<std::string> call(StringRef request, Budget budget,
                                    const std::atomic<bool> &isCancelled) = 0;
};

using WorkerFactory = std::function<std::unique_ptr<Worker>()>;

} // namespace llvmlsp
