// What the instructions of an asm statement do with its operands and with other
// registers. Operands are numbered as in `$N`.
#pragma once

#include "Findings/PointerSummary.h"

namespace llvmlsp {

/// An instruction that accesses memory through an operand in a register.
struct AsmAccess {
  uint32_t operand = 0;
  /// A combination of `kReads` and `kWrites`.
  Effects effects = 0;
};

/// An output that is written while an input is still to be read.
struct EarlyWrite {
  uint32_t output = 0;
  uint32_t input = 0;
};

/// Where an instruction starts, in the asm with its operands filled in. Lines
/// count from 1, so that 0 stands for an unknown place.
struct AsmPlace {
  std::string sourceLine = {};
  uint32_t line = 0;
  uint32_t column = 0;
};

/// A register that the asm leaves changed, though it is neither an operand nor
/// a clobber.
struct UndeclaredWrite {
  /// The name by which a clobber would declare it.
  std::string name;
  AsmPlace place;
};

/// An input that the asm leaves changed.
struct WrittenInput {
  uint32_t input = 0;
  AsmPlace place;
};

/// An output that is read before anything has set it.
struct UnsetOutput {
  uint32_t output = 0;
  AsmPlace place;
  /// The one input of the same kind that the template never names, if any.
  std::optional<uint32_t> unusedInput = {};
};

struct AsmReading {
  std::vector<AsmAccess> accesses;
  std::vector<EarlyWrite> earlyWrites;
  std::vector<UndeclaredWrite> undeclaredWrites;
  std::vector<WrittenInput> writtenInputs;
  std::vector<UnsetOutput> unsetOutputs;
  /// The outputs that nothing can write, since the allocator chooses their
  /// registers and the template never names them.
  std::vector<uint32_t> unnamedOutputs;

  bool empty() const {
    return accesses.empty() && earlyWrites.empty() &&
           undeclaredWrites.empty() && writtenInputs.empty() &&
           unsetOutputs.empty() && unnamedOutputs.empty();
  }
};

/// Makes an `asm-memory-undeclared` finding. `edits` may be empty.
Finding undeclaredMemory(Range range, const AsmAccess &access,
                         std::vector<TextEdit> edits);

/// Makes an `asm-early-clobber` finding, given the ranges of the two
/// constraints. It has no fix.
Finding earlyClobber(const EarlyWrite &write, Range output, Range input);

/// These make `asm-input-written` and `asm-output-unset` findings, given the
/// ranges of the instruction and of the operand's constraint.
Finding inputWritten(uint32_t input, Range instruction, Range constraint);
Finding outputUnset(uint32_t output, Range instruction, Range constraint);

} // namespace llvmlsp
