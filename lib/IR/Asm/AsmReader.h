#pragma once

#include "Asm/Allocation.h"
#include "Asm/Constraints.h"
#include "Findings/AsmReading.h"

namespace llvm {
class InlineAsm;
class TargetMachine;
} // namespace llvm

namespace llvmlsp {

/// An asm statement as a backend has printed it. No output shares a register
/// with an input, unless the constraints demand that.
struct PrintedAsm {
  /// The statement has the right types and dialect, but may have another
  /// statement's text.
  const llvm::InlineAsm &statement;
  const AsmAllocation &allocation;
  StringRef text;
};

/// Has the target's assembler parse the statement, which may crash. Returns
/// nothing if it cannot. `written` and `constraints` are the user's own.
std::optional<AsmReading> readInstructions(const llvm::TargetMachine &machine,
                                           const PrintedAsm &printed,
                                           StringRef written,
                                           ArrayRef<Constraint> constraints);

} // namespace llvmlsp
