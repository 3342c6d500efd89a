// Finds the checks that stand for the headers of functions.
#pragma once

#include "CheckLines/Update/LinePattern.h"
#include "CheckLines/Update/Pairing.h"

namespace llvmlsp {

/// A check that belongs on a function's header, whether or not it matches it.
struct CheckAnchor {
  uint32_t check;
  uint32_t subject;
};

/// Returns anchors that are in order on both sides. `variables` are those of
/// the command line.
std::vector<CheckAnchor>
findAnchors(ArrayRef<LinePattern> checks, ArrayRef<CheckSubject> subjects,
            StringRef test, const SubjectPairing &pairing,
            const Printout &printout, const Variables &variables);

} // namespace llvmlsp
