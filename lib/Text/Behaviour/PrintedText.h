#pragma once

#include "Behaviour/RunComparison.h"

namespace llvmlsp {

/// Compares what two runs have printed. Addresses do not count, and floats may
/// differ by the tolerance, for which the floats of one line count as an array.
RunComparison comparePrinted(const RunReport &first, const RunReport &second,
                             std::optional<double> tolerance);

} // namespace llvmlsp
