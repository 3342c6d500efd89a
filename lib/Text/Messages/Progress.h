#pragma once

#include "Base/Basics.h"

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
};

inline Progress currentProgress;

} // namespace llvmlsp
