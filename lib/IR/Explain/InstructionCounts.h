#pragma once

#include "Messages/Explain.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace llvmlsp {

/// Counts and classifies a compiled function's instructions by what their
/// descriptions and their memory operands say.
InstructionCounts countInstructions(const llvm::MachineFunction &function);

} // namespace llvmlsp
