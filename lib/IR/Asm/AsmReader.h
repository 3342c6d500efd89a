#pragma once

#include "Asm/Constraints.h"
#include "Findings/AsmReading.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace llvmlsp {

struct AsmOperand {
  const Constraint *constraint;
  bool isPointer;
  /// What the backend has put in its place.
  StringRef spelling = {};
};

/// Has the target's assembler parse `text`, in which no two operands share a
/// register unless they are tied. It may crash.
AsmReading readInstructions(const llvm::TargetMachine &machine, StringRef text,
                            ArrayRef<AsmOperand> operands, bool isIntel);

} // namespace llvmlsp
