// These functions report on a slice that is for another version of MLIR.
#pragma once

#include "Parse/SliceRespelling.h"
#include "Rules/Reporter.h"

namespace llvmlsp {

/// Reports the signs of a newer version, `unknown-dialect` for what ours cannot
/// express, and `syntax` for what the file's version refuses.
void reportOtherVersion(Reporter &reporter, const SliceRespelling &respelling);

/// Ends the slice's translation at a syntax error that the respelling has kept
/// from the parser. Returns false if there is none.
bool failForVersion(Reporter &reporter, const SliceRespelling &respelling);

} // namespace llvmlsp
