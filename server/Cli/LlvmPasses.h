#pragma once

#include "Cli/ModuleInput.h"

namespace llvmlsp {

/// What `passes` is asked for, beside a list.
struct PassesRequest {
  bool isJson = false;
  std::optional<std::string> diff, find;
  /// From 1.
  std::optional<unsigned> line;
};

/// `passes` on a module: LLVM's own that change `--function`.
ExitStatus runLlvmPasses(Workspace &workspace, const ModuleOptions &options,
                         const PassesRequest &request);

} // namespace llvmlsp
