// Questions about one register in an asm statement whose flow is complete. Each
// returns a step only if it is certain, and nothing otherwise.
#pragma once

#include "Asm/AsmFlow.h"

namespace llvmlsp {

/// Returns the first step that changes the register, if the statement can end
/// after it, and none of its steps may put the old value back.
std::optional<size_t> lastingWriteOf(llvm::MCRegister whole,
                                     const AsmFlow &flow,
                                     const AsmAllocation &allocation);

/// Returns the first step that computes with the value which the operand has on
/// entry, before any step may have set it.
std::optional<size_t> readOnEntryOf(const AsmAllocation::Operand &operand,
                                    const AsmFlow &flow,
                                    const AsmAllocation &allocation);

/// Whether the step only copies one of `sources` to its first operand.
bool isCopy(const AsmStep &step, ArrayRef<llvm::MCRegister> sources,
            const AsmAllocation &allocation);

} // namespace llvmlsp
