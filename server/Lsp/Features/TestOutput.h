#pragma once

#include "Lsp/Params.h"
#include "Messages/Test.h"

namespace llvmlsp {

/// The parameters of a request about one of a test's `RUN:` lines.
struct RunLineParams : DocumentParams {
  std::optional<lsp::Position> position;
  /// The index of the line among them.
  std::optional<int64_t> runLine;
};
bool fromJSON(const json::Value &value, RunLineParams &params, json::Path path);

/// Returns what became of the `RUN:` line that starts at line number `line`. If
/// the test was skipped as a whole, that is the one result that it has.
const RunLineResult *resultOfLine(const TestResult &result, unsigned line);

} // namespace llvmlsp
