#pragma once

#include "Base/MlirVersion.h"
#include "Parse/ParsedSlice.h"
#include "Rules/Reporter.h"

namespace llvmlsp {

/// Call this when the parser refuses the current subject. It reports what is in
/// older syntax than `version` reads, and returns true if that explains the
/// error.
bool explainByAge(Reporter &reporter, const ParseError &error,
                  MlirVersion version);

} // namespace llvmlsp
