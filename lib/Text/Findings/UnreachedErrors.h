#pragma once

#include "Document/Document.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// MLIR stops at a chunk's first error. So where a test expects an error that
/// only a project's own tool can give, the rest of the chunk need not be valid.
/// This makes hints of the errors that such a tool may never reach.
void demoteUnreachedErrors(const Document &document,
                           std::vector<Diagnostic> &diagnostics);

} // namespace llvmlsp
