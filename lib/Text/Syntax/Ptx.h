// As much of PTX as the rules on inline asm need. LLVM has no reader for it.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// An operand of the asm statement, where an instruction has it.
struct PtxOperand {
  /// As in `$N`.
  unsigned index = 0;
  Range range;
};

/// An operand that stands first in brackets.
struct PtxAddress {
  PtxOperand operand;
  /// Such as `shared` or `shared::cluster`. Empty for the generic space.
  StringRef space;
  bool isRead = false;
  bool isWritten = false;
};

struct PtxInstruction {
  /// With its modifiers, as in `ld.global.nc.f32`.
  StringRef opcode;
  std::optional<PtxOperand> guard;
  /// Only those of instructions whose use of memory we know.
  SmallVector<PtxAddress, 2> addresses;
  /// The operands in its first position, which is most often its destination,
  /// unless they are an address.
  SmallVector<PtxOperand, 4> leading;
  /// All of its other operands, and the guard.
  SmallVector<PtxOperand, 4> others;

  StringRef mnemonic() const { return opcode.split('.').first; }
  /// The modifier may go on after `::`.
  bool has(StringRef modifier) const;
  /// Whether its result depends on each of its sources.
  bool isArithmetic() const;
  /// Whether it is known to write its `leading` operands.
  bool computesLeading() const;
  bool mayJump() const;
};

/// Any bytes at all are accepted. Ranges are into `text`, an asm template.
std::vector<PtxInstruction> readPtx(StringRef text);

/// Returns the variables that the asm declares outside its own closed braces.
/// A range such as `r<4>` is given as `r<`.
std::vector<std::string> variablesLeftByPtx(StringRef text);

} // namespace llvmlsp
