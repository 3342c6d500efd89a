// Counts the bank conflicts and the sectors of each instruction's accesses.
//
// The lanes of a warp meet before each access, and show where it will go. That
// changes the order of their turns, so counting takes a run of its own.
#pragma once

#include "Run/Gpu/Geometry.h"
#include "Run/Machine/Machine.h"

namespace llvmlsp::run {

/// Adds the calls that count accesses. `addSwitchPoints` must have run on the
/// function.
void addCountingPoints(llvm::Function &function, const Device &device);

/// Returns what one of those calls does, or nothing.
Builtin findCountingPoint(const llvm::Function &declaration);

/// Returns a remark for each instruction that has cost more than it must.
std::vector<std::pair<Code, Clue>> remarksOnAccesses(Machine &machine);

} // namespace llvmlsp::run
