// Matches an output against checks, with LLVM's own FileCheck library.
#pragma once

#include "Findings/Finding.h"
#include "Lit/FileCheckOptions.h"

namespace llvmlsp {

/// A check, and a piece of the output that it has matched. A `CHECK-COUNT` has
/// several.
struct CheckMatch {
  /// The check's pattern, to the end of its line.
  Range check;
  Range output;
};

struct Matching {
  /// FileCheck passes if there are none. It stops at the first failure between
  /// two labels. A failure that belongs to no check has an empty range.
  std::vector<Finding> failures;
  std::vector<CheckMatch> matches;
};

/// A pattern can take any length of time, so only a worker may call this.
Matching matchChecks(const FileCheckOptions &options, StringRef checks,
                     StringRef output);

} // namespace llvmlsp
