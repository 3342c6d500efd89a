#pragma once

#include "Findings/Codes.h"

namespace llvmlsp {

/// What this process is doing, so that it can be told if the process dies.
struct Progress {
  enum Stage : uint8_t {
    /// Itself, or a process for a backend.
    Starting,
    Parsing,
    Checking,
    Verifying,
    Lowering,
    Translating,
    Compiling
  };

  Stage stage = Parsing;
  /// The name of the op in hand, if it is known.
  Range op = {};
  /// The rule that is running, if one is.
  std::optional<Code> rule = {};
};

inline Progress currentProgress;

} // namespace llvmlsp
