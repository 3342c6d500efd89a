#pragma once

#include "Run/Entry/Inputs.h"

namespace llvmlsp::run {

/// Runs the function in a child process, as often as it takes to explain what
/// has happened, and completes `report`.
llvm::Error runToItsEnd(const ReadyModule &ready, const Launch &launch,
                        const RunOptions &options, RunReport &report);

} // namespace llvmlsp::run
