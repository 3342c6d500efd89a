// Tells a check that FileCheck never reads from a comment that is only a
// comment.
#pragma once

#include "CheckLines/StrayChecks.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// Adds `check-misspelt` and `check-prefix-unused`. Returns the comments that
/// are misspelt checks.
std::vector<StrayComment> addDeadChecks(const TestChecks &test,
                                        std::vector<Finding> &findings);

} // namespace llvmlsp
