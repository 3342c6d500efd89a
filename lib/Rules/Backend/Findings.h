// From a backend's answers to findings. Runs outside the workers: no MLIR here.
#pragma once

#include "lib/Rules/Codes.h"
#include "lib/Target/Probe.h"

namespace llvmlsp {

/// `answers` has one for each of the probe's queries, null while it is awaited.
std::vector<Finding> findingsOf(const Probe &probe,
                                ArrayRef<const ProbeAnswer *> answers);

/// `feature-missing`, with the fix that applies `remedy` at `site`.
Finding missingFeature(Range range, const Twine &subject, const Remedy &remedy,
                       const TargetSite &site);

/// `asm-unchecked`. `wrapped` is the text that a new module would have to
/// enclose, for a probe that needs one.
Finding uncheckedAsm(Range range, const std::optional<AttributeSlot> &slot,
                     std::optional<Range> wrapped);

/// The text of the asm statement that an error is about.
Range placeError(const ProbedOp &op, const BackendError &error);

} // namespace llvmlsp
