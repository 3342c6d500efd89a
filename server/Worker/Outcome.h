#pragma once

#include "Messages/Progress.h"
#include "Worker/Budget.h"

#include <variant>

namespace llvmlsp {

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
