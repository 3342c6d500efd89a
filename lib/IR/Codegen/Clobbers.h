#pragma once

#include "Findings/Probe.h"
#include "Target/Subtarget.h"

namespace llvmlsp {

/// Gives each answer the clobbers of its query that are not registers of the
/// target, with any features.
void findUnknownClobbers(ArrayRef<ProbeQuery> queries,
                         llvm::MutableArrayRef<ProbeAnswer> answers,
                         Backends &backends);

} // namespace llvmlsp
