#pragma once

#include "Log/LogReader.h"

namespace llvmlsp {

/// Whether `path` is a regular file that holds a pass log. It may overlook a
/// small one that starts with a great deal of other output.
bool isLogFile(StringRef path);

/// A regular file, or a folder that `--mlir-print-ir-tree-dir` has filled.
/// Nothing is read yet.
llvm::Expected<Log> openLog(StringRef path);

} // namespace llvmlsp
