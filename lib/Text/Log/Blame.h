#pragma once

#include "Log/LogReader.h"

namespace llvmlsp {

/// Names the passes that may have made each change. It takes all of a log's
/// dumps, since MLIR prints a pass after those that it has run.
void blame(llvm::MutableArrayRef<Dump> dumps);

} // namespace llvmlsp
