#pragma once

#include "Worker/Worker.h"

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/Support/ErrorOr.h"

namespace llvmlsp {

/// A way to start something that answers queries on a socket.
struct Launcher {
  /// Ends the worker, and waits until it has ended.
  using Stop = llvm::unique_function<void()>;

  /// Takes over `socket`.
  std::function<llvm::ErrorOr<Stop>(int socket, FileAccess)> start;
  /// Whether a worker can be held to a budget.
  bool hasLimits = true;
};

/// Makes workers that are each started when they are needed, and again after
/// each death. If one cannot start, the program gives up.
WorkerFactory socketWorkers(Launcher launcher);

} // namespace llvmlsp
