#pragma once

#include "Base/Basics.h"

#include <sys/types.h>

namespace llvmlsp {

/// What became of some work in a child process.
struct Forked {
  enum Ending : uint8_t { Finished, FatalError, Crashed, OverLimit };

  Ending ending = Crashed;
  /// LLVM's message, after a fatal error.
  std::string reason;
  /// All the messages that the child sent, however it ended.
  std::vector<std::string> messages;
};

using SendToParent = function_ref<void(StringRef)>;

/// How much processor time a child gets.
enum class Patience : uint8_t {
  /// The child gets enough time for a few ops.
  Brief,
  /// The child gets what is left of this process's own time.
  Inherited,
  /// The child has no time limit, since its work has a limit of its own.
  Endless,
};

/// Runs `work` in a copy of this process, where LLVM may abort, crash or hang
/// at little cost. No other thread may be using LLVM when it starts.
class Fork {
public:
  Fork(function_ref<void(SendToParent)> work, Patience patience);
  Fork(const Fork &) = delete;
  /// Ends the copy, if it still runs.
  ~Fork();

  /// Waits for the copy to end. Call it once. `onMessage` gets each message as
  /// soon as it is sent.
  Forked wait(function_ref<void(StringRef)> onMessage = nullptr);

private:
  pid_t child = -1;
  int pipe = -1;
};

/// Call this in a copy to end it, as if its work had returned.
[[noreturn]] void finishFork();

/// Call this in a copy to lower its priority.
void yieldToParent();

inline Forked runForked(function_ref<void(SendToParent)> work,
                        Patience patience = Patience::Brief) {
  return Fork(work, patience).wait();
}

} // namespace llvmlsp
