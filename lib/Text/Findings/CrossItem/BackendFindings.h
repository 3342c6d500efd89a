// From a backend's answers to findings.
#pragma once

#include "Findings/Codes.h"
#include "Findings/Probe.h"

namespace llvmlsp {

/// `answers` has one for each of the probe's queries, null while it is awaited.
std::vector<Finding> findingsOf(const Probe &probe,
                                ArrayRef<const ProbeAnswer *> answers);

/// The text of the asm statement that an error is about.
Range placeError(const ProbedOp &op, const BackendError &error);

} // namespace llvmlsp
