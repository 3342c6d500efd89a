#pragma once

#include "Log/LogReader.h"

namespace llvmlsp {

/// Whether `path` is a regular file that holds a pass log, however it is saved.
bool isLogFile(StringRef path);

/// Opens a regular file, or a folder that `--mlir-print-ir-tree-dir` has
/// filled. Nothing is read yet.
llvm::Expected<Log> openLog(StringRef path);

/// Returns a number that changes when the log at `path` is written to.
uint64_t stampOfLog(StringRef path);

} // namespace llvmlsp
