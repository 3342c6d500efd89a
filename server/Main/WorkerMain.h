// The two places where a worker can run. `extra` may be null.
#pragma once

#include "Worker/SocketWorker.h"

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace llvmlsp {

/// Starts `executable`, which must call `runIfWorker`, as a child process.
Launcher processLauncher(std::string executable);
/// If `processLauncher` gave this command line, answers queries until the
/// server is gone, and does not return.
void runIfWorker(int argc, char **argv, const mlir::DialectRegistry *extra);

/// For debugging: starts a thread of this process, which keeps its stderr. It
/// is sandboxed too, but has no limits, and its crash is the program's.
Launcher threadLauncher(const mlir::DialectRegistry *extra);

} // namespace llvmlsp
