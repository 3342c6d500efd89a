#pragma once

#include "Messages/Progress.h"

#include <variant>

namespace llvmlsp {

/// What a worker may spend on one query.
struct Budget {
  /// Processor time, so that a loaded machine does not pass for a hang. 0 is
  /// without limit.
  uint32_t milliseconds = 0;
  uint64_t memoryBytes = 0;
  /// The worker may wait for a child of its own, for any length of time.
  bool isWaitedFor = false;

  /// The stated limits, in proportion for a very large input.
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

/// A worker's death as a sentence, such as "MLIR's parser crashes on this
/// (abort)".
std::string describe(const Death &death);

template <typename Answer>
using Outcome = std::variant<Answer, Death>;

} // namespace llvmlsp
