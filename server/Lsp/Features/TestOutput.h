#pragma once

#include "Lit/RunLine.h"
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

/// Returns a test's `RUN:` lines, or a crash reproducer's pipeline as its one
/// line.
std::vector<RunLine> linesToRun(StringRef text);

/// Returns what became of the `RUN:` line that starts at line number `line`. If
/// there is only one result, as for a reproducer or a test that was skipped as
/// a whole, it is that one.
const RunLineResult *resultOfLine(const TestResult &result, unsigned line);

/// Returns the index of the nearest earlier line that writes a file under `%t`
/// which the line at `index` names.
std::optional<size_t> lineThatFeeds(ArrayRef<RunLine> lines, size_t index);

} // namespace llvmlsp
