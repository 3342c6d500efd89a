#pragma once

#include "CheckLines/Matching.h"

namespace llvmlsp {

/// Does what `matchChecks` does. Its matches also lead from each check that
/// fails to what it must not match there, or else to where its search starts.
Matching matchAndPlaceFailures(const FileCheckOptions &options,
                               StringRef checks, StringRef output);

} // namespace llvmlsp
