#pragma once

#include "Behaviour/RunComparison.h"

namespace llvmlsp {

/// Compares what two runs have printed. Addresses do not count, and floats may
/// differ by the tolerance, in which their line stands for an array.
RunComparison comparePrinted(const RunReport &first, const RunReport &second,
                             std::optional<double> tolerance);

} // namespace llvmlsp
