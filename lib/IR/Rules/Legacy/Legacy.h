#pragma once

#include "Parse/ParsedSlice.h"
#include "Rules/Reporter.h"

namespace llvmlsp {

/// For when the parser refuses the subject in hand: reports what is in older
/// syntax. True if that explains the error.
bool explainByAge(Reporter &reporter, const ParseError &error);

} // namespace llvmlsp
