#pragma once

#include "Findings/Probe.h"
#include "Target/Subtarget.h"

namespace llvmlsp {

/// Returns the remedy that turns on `features` in `target`.
Remedy remedyFor(ArrayRef<const Subtarget::Feature *> features,
                 const Target &target, const Subtarget &subtarget);

/// Returns `target` as it is after the remedy.
Target withRemedy(Target target, const Remedy &remedy);

} // namespace llvmlsp
