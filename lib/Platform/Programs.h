#pragma once

#include "Base/Basics.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/FileUtilities.h"

#include <chrono>

namespace llvmlsp {

struct Ending {
  enum Kind : uint8_t { Succeeded, Failed, Crashed, TimedOut };
  Kind kind = Failed;
  std::chrono::milliseconds took = {};
};

/// Runs `command`, whose first word is a path, with no shell and no streams. It
/// blocks.
llvm::Expected<Ending> runProgram(ArrayRef<StringRef> command,
                                  std::chrono::milliseconds limit);

/// A temporary file, which goes with this.
struct ScratchFile {
  llvm::Error create(StringRef extension);

  llvm::SmallString<128> path;
  llvm::FileRemover remover;
};

/// From now on, the first Ctrl+C only makes `isInterrupted` true.
void catchInterrupt();
bool isInterrupted();

} // namespace llvmlsp
