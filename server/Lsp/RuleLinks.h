#pragma once

#include "Findings/Codes.h"

namespace llvmlsp {

/// Returns the URI of a code's page in the manual that is installed with the
/// executable, or nothing if the manual is not there.
std::optional<std::string> ruleLink(Code code);

} // namespace llvmlsp
