#pragma once

#include <cstdint>

namespace llvmlsp {

/// Says which stages of a worker's pipeline run on a slice, and for what.
struct Plan {
  /// What the translation to LLVM IR is for.
  enum Goal : uint8_t {
    /// The goal is to find faults in the code as it is written, so nothing is
    /// lowered.
    Check,
    /// The output is shown to the user, with a source map. Only this goal may
    /// abridge it: it leaves out what cannot be lowered, and constants that are
    /// too large to read.
    Preview,
    /// The user is given the complete output, or none.
    Output,
    /// The output is interpreted, and has a source map. It must be complete.
    Run,
  };

  enum Rules : uint8_t {
    None,
    /// The rules run before the verifier and before the translator, and repair
    /// the faults that they explain, so that the next fault is found too.
    Repairing,
    /// The rules run on a forked copy of the verified ops, while the translator
    /// gets the ops as they are written.
    Beside,
  };

  /// How much is found out when the toolchain refuses the slice.
  enum Detail : uint8_t {
    /// Only the fact that it refuses is reported, which is the quickest.
    Verdict,
    /// The first syntax error is located, and nothing after it is looked for.
    FirstSyntaxError,
    Everything,
  };

  Goal goal = Check;
  Rules rules = Repairing;
  Detail detail = Everything;

  /// Whether the result needs a source map from LLVM IR back to the text.
  bool leadsBack() const { return goal == Preview || goal == Run; }
};

} // namespace llvmlsp
