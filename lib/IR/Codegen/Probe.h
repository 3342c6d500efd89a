#pragma once

#include "Findings/Probe.h"
#include "Target/Subtarget.h"

namespace llvmlsp {

/// Asks real backends, in child processes, and returns an answer for each
/// query. Among several, one that fails and is not asm is `Deferred`, since
/// each of those takes processes of its own to explain.
std::vector<ProbeAnswer> probe(ArrayRef<ProbeQuery> queries,
                               Backends &backends);

} // namespace llvmlsp
