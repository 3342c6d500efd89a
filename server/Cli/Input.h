#pragma once

#include "Platform/Files.h"
#include "Workspace/BytecodeReading.h"
#include "Workspace/Workspace.h"

namespace llvmlsp {

/// Opens what was read from `path` in the workspace; bytecode is opened as
/// text. For `output`, see `File::setText`.
llvm::Expected<File &> openInput(Workspace &workspace, StringRef path,
                                 std::string bytes,
                                 std::optional<Output> output = {});

/// A log on disk is not read yet, but one in a pipe is read whole.
llvm::Expected<Log> openLogInput(StringRef path);

} // namespace llvmlsp
