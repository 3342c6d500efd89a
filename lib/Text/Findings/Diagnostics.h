#pragma once

#include "Document/Document.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// Returns the diagnostics that the user is shown: each finding once, in the
/// order of the text, unless a comment or `disabled` silences it. Only those
/// that touch `withFixes` have their fixes, which take longer to work out.
std::vector<Diagnostic> toDiagnostics(const Document &document,
                                      std::vector<Finding> findings,
                                      ArrayRef<std::string> disabled,
                                      std::optional<Range> withFixes);

/// The sort is stable: diagnostics at the same place keep their order.
void sortByPlace(std::vector<Diagnostic> &diagnostics);

} // namespace llvmlsp
