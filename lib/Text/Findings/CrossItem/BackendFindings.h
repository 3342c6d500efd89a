// From a backend's answers to findings.
#pragma once

#include "Findings/Codes.h"
#include "Findings/Probe.h"

#include "llvm/ADT/StringMap.h"

namespace llvmlsp {

/// How often the asm of a document defines each symbol and macro.
using AsmDefinitions = llvm::StringMap<unsigned>;

/// `answers` has one for each of the probe's queries, null while it is awaited.
std::vector<Finding> findingsOf(const Probe &probe,
                                ArrayRef<const ProbeAnswer *> answers,
                                const AsmDefinitions &definitions);

/// The text of the asm statement that an error is about.
Range placeError(const ProbedOp &op, const BackendError &error);

} // namespace llvmlsp
