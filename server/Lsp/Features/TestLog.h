#pragma once

#include "Lsp/Features/TestOutput.h"
#include "Lsp/Server.h"

namespace llvmlsp {

struct TestLog {
  /// Its first dump is the input.
  std::string text;
  /// The line's first failure, or empty.
  std::string failure;
};

/// Runs one of a test's `RUN:` lines, and gives `then` the log of its passes.
/// If it only reads what an earlier line has written, the log is that line's.
/// If the line splits its input, only the chunk at the position is run. The
/// request fails if there is no log.
void makeTestLog(Server &server, const File &file, const RunLineParams &params,
                 Reply reply, llvm::unique_function<void(TestLog, Reply)> then);

} // namespace llvmlsp
