// Finds the checks whose pattern or place makes FileCheck refuse a whole test.
#pragma once

#include "CheckLines/TestChecks.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// Adds `check-misspelt` for each such check, and returns their patterns.
/// `firstMisspelt` is where the first comment stands that was meant for a
/// check.
std::vector<Range> addRefusedPatterns(const TestChecks &test,
                                      Offset firstMisspelt,
                                      std::vector<Finding> &findings);

} // namespace llvmlsp
