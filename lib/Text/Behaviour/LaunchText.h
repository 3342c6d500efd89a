// How the launch of a kernel is shown, in the shell and in the editor.
#pragma once

#include "Messages/Run.h"

#include "llvm/Support/JSON.h"

namespace llvmlsp {

/// Returns a text such as `2 × 4 blocks of 128 threads`, and the shared memory
/// if any.
std::string describeLaunch(const KernelLaunch &launch);

/// Returns a text such as `thread 5`, or `thread (5, 1) of block 2`.
std::string nameOfThreadAt(Coordinates thread, Coordinates block,
                           const KernelLaunch &launch);

/// Returns whether the launch has the thread that the options watch.
bool hasWatchedThread(const KernelLaunch &launch, const LaunchOptions &options);

/// Returns `{grid, block, sharedBytes, warpSize}`, or null.
llvm::json::Value launchToJSON(const std::optional<KernelLaunch> &launch);

} // namespace llvmlsp
