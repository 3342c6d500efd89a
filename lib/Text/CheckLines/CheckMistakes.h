// What is wrong with a test's checks, as far as that shows with nothing run.
#pragma once

#include "Document/Document.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// Returns the findings of the three `check-*` codes.
std::vector<Finding> findCheckMistakes(const Document &document);

} // namespace llvmlsp
