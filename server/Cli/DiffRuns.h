#pragma once

#include "Cli/Options.h"
#include "Log/Difference.h"
#include "Messages/Run.h"

namespace llvmlsp {

struct DiffRunsRequest {
  std::array<std::string, 2> paths;
  RunOptions options;
  /// The second module is optimised at this level.
  std::optional<unsigned> level;
  bool isJson = false;
};

/// Does `diff --run`. A log stands for its last state.
ExitStatus diffRuns(Workspace &workspace, std::array<ComparedInput, 2> inputs,
                    const DiffRunsRequest &request);

} // namespace llvmlsp
