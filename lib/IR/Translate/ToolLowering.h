#pragma once

#include "Base/Settings.h"
#include "Parse/ParsedSlice.h"

namespace llvmlsp {

/// The slice as the project's tool lowers it, in one call for each list of
/// options. Each op and block argument is tagged with the written one that it
/// came from, unless the written locations are kept.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
lowerCopyWithTool(const ParsedSlice &parsed, StringRef tool,
                  ArrayRef<std::vector<std::string>> calls, bool keepsLocations,
                  MlirVersion version);

} // namespace llvmlsp
