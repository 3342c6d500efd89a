#pragma once

#include "Run/Machine/Machine.h"

namespace llvmlsp::run {

/// Returns a clue for each allocation site whose heap blocks nothing can reach
/// any more: no global, no buffer, no live stack slot and none of the `held`
/// values.
std::vector<Clue> findLeaks(const Machine &machine, ArrayRef<Cell> held);

} // namespace llvmlsp::run
