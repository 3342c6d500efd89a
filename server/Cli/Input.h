#pragma once

#include "server/Workspace/Workspace.h"

namespace llvmlsp {

/// Opens a file, or stdin for "-", in the workspace. An error names the path.
llvm::Expected<File &> openInput(Workspace &workspace, StringRef path);

/// Writes to a file, which is replaced whole or not at all, or to stdout for
/// "-".
llvm::Error writeOutput(StringRef path, StringRef text);

} // namespace llvmlsp
