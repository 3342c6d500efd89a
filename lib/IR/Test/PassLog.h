// Makes one pass log of what the calls of `mlir-opt` on a `RUN:` line print.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// Adds the options with which a tool prints what `appendToPassLog` reads.
void askForDumps(std::vector<std::string> &options);

/// Adds the dump after each pass in `printed` to `log`, which starts with the
/// input. A pass that has crashed gets a dump that says that it has failed.
void appendToPassLog(std::string &log, StringRef printed, bool hasCrashed);

} // namespace llvmlsp
