#pragma once

#include "Findings/Probe.h"
#include "Messages/Explain.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

/// What NVIDIA's assembler says of a statement that the backend has accepted.
ProbeAnswer askPtxas(const ProbeQuery &query);

/// Fills in the figures of a module's functions, as `ptxas -v` gives them.
llvm::Error measureWithPtxas(StringRef ptxas, StringRef ptx,
                             std::vector<Resources> &functions);

/// Whether it accepts, in one run for each target, all of the queries that name
/// it.
bool ptxasTakesAll(ArrayRef<ProbeQuery> queries);

} // namespace llvmlsp
