#pragma once

#include "Base/Settings.h"
#include "Parse/ParsedSlice.h"

namespace llvmlsp {

/// The slice as the project's tool lowers it with `passOptions`. Each op and
/// block argument is tagged with the written one that it came from, unless the
/// written locations are kept.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
lowerCopyWithTool(const ParsedSlice &parsed, StringRef tool,
                  std::vector<std::string> passOptions, bool keepsLocations);

} // namespace llvmlsp
