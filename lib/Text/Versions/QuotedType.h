#pragma once

#include "Base/Basics.h"

namespace llvmlsp::legacy {

/// Converts the inside of `!llvm<"...">` to the syntax that came next, which
/// still had typed pointers: `[2 x i8*]` gives `array<2 x ptr<i8>>`. A named
/// struct stays `%name`. Returns nothing if it is not a type.
std::optional<std::string> unquoteType(StringRef quoted);

} // namespace llvmlsp::legacy
