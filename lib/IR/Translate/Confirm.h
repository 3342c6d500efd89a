#pragma once

#include "Findings/Confirmation.h"
#include "Translate/ReadyModule.h"

namespace llvmlsp {

/// Compiles the definitions as `llc` would, in child processes, and returns the
/// suspects that are not to blame for any failure. Each definition gets the
/// verdicts that it would get alone. `ptxas` may be empty.
std::vector<Offset> clearSuspects(ReadyModule &ready,
                                  ArrayRef<SuspectDefinition> definitions,
                                  StringRef ptxas);

} // namespace llvmlsp
