#pragma once

#include "Messages/Progress.h"

#include <variant>

namespace llvmlsp {

/// What a worker may spend on one query.
struct Budget {
  /// This is processor time, so that a loaded machine is not mistaken for a
  /// hang. 0 means no limit.
  uint32_t milliseconds = 0;
  uint64_t memoryBytes = 0;
  /// The worker may wait for a child of its own, for any length of time.
  bool isWaitedFor = false;

  /// Returns the standard limits, scaled up for a very large input.
  static Budget forInput(uint64_t bytes);
};

/// Why a worker gave no answer.
struct Death {
  enum Cause : uint8_t { Crash, Timeout, OutOfMemory, Killed };

  Cause cause = Killed;
  Progress progress = {};
  Budget budget = {};
  /// The signal, or LLVM's fatal error.
  std::string detail = {};
};

/// Describes a worker's death as a sentence, such as "MLIR's parser crashes on
/// this (abort)".
std::string describe(const Death &death);

template <typename Answer>
using Outcome = std::variant<Answer, Death>;

} // namespace llvmlsp
