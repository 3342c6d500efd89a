#pragma once

#include "Findings/Probe.h"

namespace llvmlsp {

/// What NVIDIA's assembler says of a statement that the backend has accepted.
ProbeAnswer askPtxas(const ProbeQuery &query);

} // namespace llvmlsp
