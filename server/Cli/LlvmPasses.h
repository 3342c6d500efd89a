#pragma once

#include "Cli/ModuleInput.h"

namespace llvmlsp {

/// What `passes` is asked for, beside a list.
struct PassesRequest {
  bool isJson = false;
  std::optional<std::string> diff, find;
  /// The line counts from 1.
  std::optional<unsigned> line;
};

/// Does `passes` on a module: it lists the LLVM passes that change
/// `--function`.
ExitStatus runLlvmPasses(Workspace &workspace, const ModuleOptions &options,
                         const PassesRequest &request);

} // namespace llvmlsp
