#pragma once

#include "Codegen/ProbeGroup.h"

namespace llvmlsp {

/// Asks the backend, again and again, what would make each probe compile: the
/// oldest CPU on a GPU, and elsewhere the smallest features.
std::vector<RemedyResult> searchRemedies(ArrayRef<FailedProbe> failures);

} // namespace llvmlsp
