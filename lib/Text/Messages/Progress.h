#pragma once

#include "Findings/Codes.h"

namespace llvmlsp {

/// What this process is doing, so that it can be reported if the process dies.
struct Progress {
  enum Stage : uint8_t {
    /// The worker is starting itself, or a child process for a backend.
    Starting,
    Parsing,
    Checking,
    Verifying,
    Lowering,
    Translating,
    Compiling
  };

  Stage stage = Parsing;
  /// The name of the op being processed, if it is known.
  Range op = {};
  /// The rule that is running, if one is.
  std::optional<Code> rule = {};
};

inline Progress currentProgress;

} // namespace llvmlsp
