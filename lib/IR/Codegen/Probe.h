#pragma once

#include "Findings/Probe.h"
#include "Target/Subtarget.h"

namespace llvmlsp {

/// Asks the real backend, in processes of its own. `backend` is the query's.
ProbeAnswer probe(const ProbeQuery &query, const Subtarget &backend);

/// The answer to each if all of them compile, and else none.
std::vector<ProbeAnswer> probeJointly(ArrayRef<ProbeQuery> queries,
                                      Backends &backends);

/// If the error is about a mnemonic, places it there and finds the right ones.
void explainMnemonic(const ProbeQuery &query, const Subtarget &backend,
                     BackendError &error);

/// The clobbers that are not registers of the target, with any features.
std::vector<UnknownClobber> findUnknownClobbers(const ProbeQuery &query,
                                                const Subtarget &backend);

} // namespace llvmlsp
