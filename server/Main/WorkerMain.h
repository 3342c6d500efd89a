#pragma once

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace llvmlsp {

/// Answers queries until the server is gone. `extra` may be null.
[[noreturn]] void runWorker(const mlir::DialectRegistry *extra);

} // namespace llvmlsp
