#pragma once

#include "Findings/Probe.h"

namespace llvmlsp {

/// Asks NVIDIA's assembler about each statement that the backend has accepted
/// and whose query names that program, and revises the answers.
void judgeWithPtxas(ArrayRef<ProbeQuery> queries,
                    llvm::MutableArrayRef<ProbeAnswer> answers);

} // namespace llvmlsp
