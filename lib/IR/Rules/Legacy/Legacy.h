#pragma once

#include "Base/MlirVersion.h"
#include "Parse/ParsedSlice.h"
#include "Rules/Reporter.h"

namespace llvmlsp {

/// For when the parser refuses the subject in hand: reports what is in older
/// syntax than `version` reads. True if that explains the error.
bool explainByAge(Reporter &reporter, const ParseError &error,
                  MlirVersion version);

} // namespace llvmlsp
