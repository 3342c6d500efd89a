#pragma once

#include "Lsp/Features/TestOutput.h"
#include "Lsp/Server.h"

namespace llvmlsp {

/// Runs one of a test's `RUN:` lines, and gives `then` the log of its passes,
/// whose first dump is the input. If the line splits its input, only the chunk
/// at the position is run. The request fails if there is no log.
void makeTestLog(Server &server, const File &file, const RunLineParams &params,
                 Reply reply,
                 llvm::unique_function<void(std::string, Reply)> then);

} // namespace llvmlsp
