#pragma once

#include "Base/Settings.h"
#include "Lit/RunLine.h"

namespace llvmlsp {

/// Returns whether `call` runs the program whose path is `tool`.
bool callsTool(const Invocation &call, StringRef tool);

/// Returns the calls of `tool` on the first of `lines` that gives it the test
/// or, if `part` is not empty, the part of that name. A line that expects the
/// tool to fail is taken only if there is no other.
ToolCalls findToolCalls(ArrayRef<RunLine> lines, StringRef tool,
                        StringRef part);

/// Whether `word` may stand for options that only a shell, a response file or
/// lit's configuration knows. lit's own names all stand for paths.
bool isUnexpanded(StringRef word);

} // namespace llvmlsp
