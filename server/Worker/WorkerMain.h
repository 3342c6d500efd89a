#pragma once

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace llvmlsp {

/// The hidden subcommand that makes the executable a worker.
constexpr const char *kWorkerCommand = "internal-worker";

/// Answers queries until the server is gone. `extra` may be null.
[[noreturn]] void runWorker(const mlir::DialectRegistry *extra);

} // namespace llvmlsp
