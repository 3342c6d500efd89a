// What the command line and the editor both say of an update of checks.
#pragma once

#include "Workspace/Engine.h"

namespace llvmlsp {

/// Returns the answer, or one whose remark tells of a worker's death.
TestResult updateOf(Outcome<TestResult> outcome);

/// Names the tools that have made the outputs which FileCheck has read.
std::string toolsOf(const TestResult &result);

} // namespace llvmlsp
