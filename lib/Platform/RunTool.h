#pragma once

#include "Base/Basics.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

struct ToolOutput {
  bool hasSucceeded = false;
  std::string out, err;
};

/// Runs a program without a shell, under the limits of this worker, with
/// `input` on its stdin. It is an error if it is missing, crashes or hangs.
llvm::Expected<ToolOutput> runTool(StringRef tool,
                                   ArrayRef<std::string> arguments,
                                   StringRef input,
                                   StringRef role = "the project's tool");

} // namespace llvmlsp
