#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// What became of some work in a child process.
struct Forked {
  enum Ending : uint8_t { Finished, FatalError, Crashed, OverLimit };

  Ending ending = Crashed;
  /// LLVM's words, after a fatal error.
  std::string reason;
  /// All that it sent, however it ended.
  std::vector<std::string> messages;
};

using SendToParent = function_ref<void(StringRef)>;

/// How much processor time a child gets.
enum class Patience : uint8_t {
  /// Enough for a few ops.
  Brief,
  /// What is left of this process's own.
  Inherited,
};

/// Runs `work` in a copy of this process, where LLVM may abort, crash or hang
/// at little cost. No other thread may be using LLVM or the allocator.
Forked runForked(function_ref<void(SendToParent)> work,
                 Patience patience = Patience::Brief);

} // namespace llvmlsp
