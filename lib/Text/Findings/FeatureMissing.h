#pragma once

#include "Findings/Probe.h"

namespace llvmlsp {

/// `feature-missing`, with the fix that applies `remedy` at `site`.
Finding missingFeature(Range range, const Twine &subject, const Remedy &remedy,
                       const TargetSite &site);

} // namespace llvmlsp
