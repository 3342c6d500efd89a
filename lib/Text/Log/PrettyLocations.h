// `--mlir-pretty-debuginfo` prints locations in a form that MLIR cannot parse.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// Reads only the end of `ir`, where the location of its outermost op is.
bool hasPrettyLocations(StringRef ir);

/// Returns `ir` with spaces for its locations, so that all else keeps its
/// offset.
std::string blankPrettyLocations(StringRef ir);

} // namespace llvmlsp
