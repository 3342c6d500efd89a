#pragma once

#include "Findings/Probe.h"

namespace llvmlsp {

/// Makes a `feature-missing` finding, with the fix that applies `remedy` at
/// `site`.
Finding missingFeature(Range range, const Twine &subject, const Remedy &remedy,
                       const TargetSite &site,
                       StringRef consequence =
                           "LLVM's backend fails on it unless the function or "
                           "the compiler's options give that");

} // namespace llvmlsp
