#pragma once

#include "Run/Machine/Machine.h"

namespace llvmlsp::run {

/// Returns what a handler for the type `caught` gets of the `object` that is
/// thrown, or nothing if it does not catch it. Both types are addresses of the
/// Itanium ABI's `type_info`.
std::optional<Cell> adjustForHandler(Cell object, Cell thrown, Cell caught,
                                     Machine &machine);

/// Does `dynamic_cast` on an `object` whose static type is `from`.
Cell castDynamically(Cell object, Cell from, Cell to, Machine &machine);

/// Returns a name such as `std::bad_cast`.
std::string nameOfType(Cell typeInfo, Machine &machine);

} // namespace llvmlsp::run
