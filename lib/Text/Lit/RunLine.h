#pragma once

#include "Document/Document.h"

namespace llvmlsp {

/// The arguments that the document's first `// RUN:` line which calls `tool`
/// gives it, up to a pipe or a redirection.
std::vector<std::string> runLineArguments(const Document &document,
                                          StringRef tool);

} // namespace llvmlsp
