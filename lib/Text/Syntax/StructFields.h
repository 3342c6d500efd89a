#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// With blanks for the fields of literal structs that name no other dialect or
/// alias. Triton spells out hundreds of them on every line, and a tree that is
/// only for finding ops and values would spend nearly all its memory on those.
std::string withoutStructFields(StringRef text);

} // namespace llvmlsp
