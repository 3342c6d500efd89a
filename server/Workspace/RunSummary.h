// These functions describe a run in a few words, for an editor. Each takes the
// report of a run that has started.
#pragma once

#include "Messages/Run.h"

namespace llvmlsp {

/// Returns a text such as `@scale(f32[8], 3)`.
std::string callText(const RunReport &report);
/// Returns a text such as `returned 6`, on one line. It also takes the report
/// of a run that could not start.
std::string outcomeText(const RunReport &report);
/// Returns the lines that the program has printed, cut if they are many.
std::string printedText(const RunReport &report);
/// Returns a text such as `thread 5 of block 1`, and says if there is no such
/// thread. The run must have launched a kernel.
std::string watchedThreadText(const RunReport &report,
                              const LaunchOptions &options);
/// Returns a line for a kernel's launch, for each result, and for each buffer
/// that has changed.
std::string outputsText(const RunReport &report);

} // namespace llvmlsp
