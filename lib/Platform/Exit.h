// How the process ends, and the standard streams on which it says why.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

enum ExitStatus : uint8_t { kDone = 0, kInputHasErrors = 1, kCannotRun = 2 };

/// Prints "mlir-llvm-lsp: error: MESSAGE" on stderr.
ExitStatus complain(const Twine &message);
/// Prints the message as `complain` does, and ends the process. Any thread may
/// call it.
[[noreturn]] void giveUp(const Twine &message);

/// Writes out stdout and ends the process, without running destructors.
[[noreturn]] void exitAtOnce(int status);

/// Call it first. From then on, running out of memory, or output that cannot be
/// written, ends in a message and `kCannotRun` rather than in a signal.
void handleFailuresPlainly();

/// A client may never read stderr. Once its pipe is full the log is dropped, so
/// that writing to it never stops the server.
void keepLogFromBlocking();

} // namespace llvmlsp
