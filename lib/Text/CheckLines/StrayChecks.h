// Finds the comments that look like checks, but that FileCheck does not read.
#pragma once

#include "CheckLines/TestChecks.h"

namespace llvmlsp {

/// A comment that starts with a word, on a line that holds no directive.
struct StrayComment {
  Range word;
  /// What follows the word, to the end of the line.
  Range rest;
};

/// Returns the comments whose first word could be meant for a directive: it is
/// followed by a colon, or starts with a prefix that is in use.
std::vector<StrayComment> findStrayComments(const TestChecks &test);

/// Returns the variables that the comment would mention if it were a check.
SmallVector<VariableMention, 2> variablesOf(const StrayComment &comment,
                                            StringRef text);

} // namespace llvmlsp
