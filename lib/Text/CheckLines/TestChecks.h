// Finds the checks that a test's `RUN:` lines have FileCheck read.
#pragma once

#include "Document/Document.h"
#include "Lit/Checks.h"

namespace llvmlsp {

/// A call of FileCheck that takes its checks from the test, or from one of the
/// parts that `split-file` makes of it.
struct FileCheckCall {
  FileCheckOptions options;
  /// The text that it takes the checks from.
  Range range;
  /// The number of its `RUN:` line, counted from 1.
  unsigned line = 0;
  /// False if lit's configuration may add options, or the call is meant to
  /// fail.
  bool isExact = true;
  /// Their ranges are in the whole test.
  std::vector<CheckDirective> checks = {};
};

struct TestChecks {
  std::string text;
  /// Of several calls that read the checks alike, only the first is here.
  std::vector<FileCheckCall> calls;
  /// The ranges of the `RUN:` lines.
  std::vector<Range> runLines;
  /// False if a `RUN:` line may use prefixes that none of `calls` has.
  bool hasAllPrefixes = true;
};

/// This is quick enough for every keystroke: it finds no call in a text of over
/// a mebibyte, or in one whose head does not mention FileCheck.
TestChecks readTestChecks(const Document &document);

} // namespace llvmlsp
