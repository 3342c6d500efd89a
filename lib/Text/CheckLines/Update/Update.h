// Writes the checks that a test lacks, and writes its stale ones anew.
#pragma once

#include "Messages/Test.h"

namespace llvmlsp {

/// Follows the RUN lines of a query.
using TestFollower =
    function_ref<std::vector<RunLineResult>(const TestQuery &)>;

struct CheckUpdate {
  /// Their line breaks are the test's.
  std::vector<TextEdit> edits;
  /// What is left alone and why, and what makes the test weaker.
  std::vector<Note> remarks;
};

/// `lines` are the results of the query. The edited test is followed too, and a
/// function is left alone if a check that is new, or that held, then fails.
CheckUpdate updateChecks(const TestQuery &query, ArrayRef<RunLineResult> lines,
                         TestFollower follow);

} // namespace llvmlsp
