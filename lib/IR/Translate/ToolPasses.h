// Which of a `RUN:` line's options are given to the project's tool.
#pragma once

#include "Base/Basics.h"
#include "Base/Settings.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

struct ToolPasses {
  /// The options that select passes, for each call of the tool in turn.
  std::vector<std::vector<std::string>> calls;
  /// The line's options that may bear on the result, but are not given.
  std::vector<std::string> leftOut;
};

/// Returns the settings' pipeline or else, of their `toolCalls`, the options
/// that the tool lists as passes and that name no file.
llvm::Expected<ToolPasses> toolPassesFor(const Settings &settings);

/// Returns an error if `tool` might open a file for one of these options. It is
/// run as the user types, so it must write nothing.
llvm::Error refuseOptionsThatNameFiles(StringRef tool,
                                       ArrayRef<std::string> options);

/// Does the same for the pipelines that `input` holds as a reproducer.
llvm::Error refusePipelinesThatNameFiles(StringRef tool, StringRef input);

} // namespace llvmlsp
