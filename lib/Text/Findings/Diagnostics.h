#pragma once

#include "Document/Document.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// What the user is shown of `findings`: each once, in the order of the text,
/// as far as comments and `disabled` allow. Only those that touch `withFixes`
/// have their fixes, which take longer to work out.
std::vector<Diagnostic> toDiagnostics(const Document &document,
                                      std::vector<Finding> findings,
                                      ArrayRef<std::string> disabled,
                                      std::optional<Range> withFixes);

/// Those at one place keep their order.
void sortByPlace(std::vector<Diagnostic> &diagnostics);

} // namespace llvmlsp
