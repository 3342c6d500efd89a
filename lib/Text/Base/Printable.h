#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// Fit for JSON. MLIR's strings, such as "\FF", need not be UTF-8.
std::string jsonText(StringRef text);

/// Fit for a terminal: valid UTF-8, with blanks for control characters.
std::string printable(StringRef text);

/// Cuts the text to about so many bytes, and says so with `…`.
std::string shortened(StringRef text, size_t mostBytes);

} // namespace llvmlsp
