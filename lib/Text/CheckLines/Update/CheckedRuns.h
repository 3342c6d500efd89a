// Which RUN lines of a test have checks that can be updated.
#pragma once

#include "Messages/Test.h"

namespace llvmlsp {

/// A RUN line whose FileCheck has read the test's checks and a tool's output.
struct CheckedRun {
  /// Its index among the test's RUN lines, and its number in the text.
  size_t index;
  unsigned line;
  std::string command;
  FileCheckOptions options;
  /// The part of the test that holds its checks, or empty for all of it.
  std::string part;
};

struct CheckedRuns {
  /// `lines` are the results of the query's text.
  CheckedRuns(const TestQuery &query, ArrayRef<RunLineResult> lines);

  std::vector<CheckedRun> runs;
  /// Why each other line that calls FileCheck is not among them.
  std::vector<Note> remarks;
  /// The prefixes of all lines.
  std::vector<std::string> prefixes;
};

/// Returns the range of the part that `CheckedRun::part` names.
Range rangeOfCheckFile(StringRef test, StringRef part);

} // namespace llvmlsp
