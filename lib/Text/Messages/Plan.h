#pragma once

#include <cstdint>

namespace llvmlsp {

/// Says which stages of a worker's pipeline run on a slice, and for what.
struct Plan {
  /// What the translation to LLVM IR is for.
  enum Goal : uint8_t {
    /// To find faults in the code as it is written, so nothing is lowered.
    Check,
    /// To show, with the way back to the text. It alone may abridge: it leaves
    /// out what it cannot lower, and constants that are too large to read.
    Preview,
    /// To give the user all of it, or nothing.
    Output,
    /// To run, with the way back to the text. It is all of it, or nothing.
    Run,
  };

  enum Rules : uint8_t {
    None,
    /// They run before the verifier and before the translator, and repair the
    /// faults that they explain, so that the next fault is found too.
    Repairing,
    /// They run on a forked copy of the verified ops, while the translator
    /// gets the ops as they are written.
    Beside,
  };

  /// How much is found out when the toolchain refuses the slice.
  enum Detail : uint8_t {
    /// Only that it does, which is the quickest.
    Verdict,
    /// A syntax error is placed, but nothing behind it is looked for.
    FirstSyntaxError,
    Everything,
  };

  Goal goal = Check;
  Rules rules = Repairing;
  Detail detail = Everything;

  /// Whether its result needs the way from LLVM IR back to the text.
  bool leadsBack() const { return goal == Preview || goal == Run; }
};

} // namespace llvmlsp
