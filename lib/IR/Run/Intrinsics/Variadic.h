// A `va_list` of a run is always in the state in which the register arguments
// are used up, so all its values are in one block of memory. Every ABI has such
// a state.
#pragma once

#include "Run/Machine/Machine.h"

namespace llvmlsp::run {

/// Returns whether the target passes the address of a copy in a value's place.
bool isPassedByAddress(const Shape &shape, bool isByval,
                       const Machine &machine);

void startVariadicList(Cell list, Machine &machine);
void copyVariadicList(Cell to, Cell from, Machine &machine);

/// Returns the address of the next value, from a `va_list` as it is passed to a
/// function such as `vprintf`.
Cell cursorOfPassedList(Cell passed, Machine &machine);
/// Reads the value at `cursor`, and moves that past it.
void takeAtCursor(Cell &cursor, Datum result, Machine &machine);

} // namespace llvmlsp::run
