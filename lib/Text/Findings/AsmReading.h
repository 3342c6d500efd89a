// What the instructions of an asm statement do with its operands.
#pragma once

#include "Findings/PointerSummary.h"

namespace llvmlsp {

/// An instruction that goes through an operand in a register.
struct AsmAccess {
  /// As in `$N`.
  uint32_t operand = 0;
  /// `kReads` and `kWrites`.
  Effects effects = 0;
};

/// An output that is written while an input is still to be read.
struct EarlyWrite {
  uint32_t output = 0;
  uint32_t input = 0;
};

struct AsmReading {
  std::vector<AsmAccess> accesses;
  std::vector<EarlyWrite> earlyWrites;

  bool empty() const { return accesses.empty() && earlyWrites.empty(); }
};

/// `asm-memory-undeclared`. `edits` may be empty.
Finding undeclaredMemory(Range range, const AsmAccess &access,
                         std::vector<TextEdit> edits);

} // namespace llvmlsp
