#pragma once

#include "Asm/Constraints.h"
#include "Findings/AsmReading.h"

#include "llvm/MC/MCRegister.h"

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

/// The register that the target's assembler takes `word` for, if any.
llvm::MCRegister registerNamed(const llvm::TargetMachine &machine,
                               StringRef word, bool isIntel);

/// Has the target's assembler parse `text`, in which no two operands share a
/// register unless they are tied. It may crash.
AsmReading readInstructions(const llvm::TargetMachine &machine, StringRef text,
                            ArrayRef<AsmOperand> operands, bool isIntel);

/// Whether this is what the assembler says when it cannot open a file, as it
/// never can in the sandbox.
inline bool isAboutMissingInclude(StringRef message) {
  return message.contains("Could not find include file") ||
         message.contains("Could not find incbin file");
}

} // namespace llvmlsp
