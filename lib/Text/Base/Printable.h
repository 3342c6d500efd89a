#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// Returns `text` as valid UTF-8 for JSON. MLIR's strings, such as "\FF", need
/// not be UTF-8.
std::string jsonText(StringRef text);

/// Returns `text` made safe for a terminal: valid UTF-8, with blanks for
/// control characters.
std::string printable(StringRef text);

/// Cuts the text to about so many bytes, and says so with `…`.
std::string shortened(StringRef text, size_t mostBytes);

} // namespace llvmlsp
