// Reads the PTX of inline asm, for the rules and for a run. LLVM has no reader
// for it.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// An operand of the asm statement, as it occurs in an instruction.
struct PtxOperand {
  /// The `N` of `$N`.
  unsigned index = 0;
  Range range;
};

/// An operand that comes first inside an address's brackets.
struct PtxAddress {
  PtxOperand operand;
  /// The state space, such as `shared` or `shared::cluster`. It is empty for
  /// the generic space.
  StringRef space;
  bool isRead = false;
  bool isWritten = false;
};

/// An operand of an instruction, or a part of one.
struct PtxTerm {
  enum Kind : uint8_t {
    Operand, // $1
    Name,    // p, %tid.x
    Sink,    // _
    Integer, // -0x10
    Single,  // 0f3F800000
    Double,  // 0d3FF0000000000000, 1.0
    List,    // {a, b}
    Address, // [a], [a, {b, c}]
    Pair,    // a|b
    Sum,     // a + 4
  };

  Kind kind = Sink;
  /// Whether `!` precedes the term.
  bool isNegated = false;
  /// The bits of a literal, or the index of an operand.
  uint64_t number = 0;
  StringRef name;
  std::vector<PtxTerm> parts;
};

/// An instruction or a directive.
struct PtxInstruction {
  /// The opcode with its modifiers, as in `ld.global.nc.f32`.
  StringRef opcode;
  std::optional<PtxOperand> guard;
  /// Addresses are listed only for instructions whose use of memory we know.
  SmallVector<PtxAddress, 2> addresses;
  /// The operands in the instruction's first position, which is most often its
  /// destination, unless they are an address.
  SmallVector<PtxOperand, 4> leading;
  /// All of its other operands, and the guard.
  SmallVector<PtxOperand, 4> others;

  /// The whole guard, which need not be an operand of the asm.
  std::optional<PtxTerm> condition;
  /// The instruction's operands in full, if `isReadable`.
  std::vector<PtxTerm> terms;
  bool isReadable = true;
  /// An index into `PtxProgram::enclosingScopes`.
  unsigned scope = 0;

  StringRef mnemonic() const { return opcode.split('.').first; }
  /// Whether the opcode has the modifier, which may be followed by `::` and
  /// more.
  bool has(StringRef modifier) const;
  /// Returns the instruction's state spaces, in the order of the addresses they
  /// apply to.
  SmallVector<StringRef, 2> spaces() const;
  /// Whether the instruction's result depends on each of its sources.
  bool isArithmetic() const;
  /// Whether the instruction is known to write its `leading` operands.
  bool computesLeading() const;
  bool mayJump() const;
};

/// One name of a `.reg` directive.
struct PtxDeclaration {
  StringRef name;
  /// A type such as `b32`.
  StringRef type;
  /// The count of a declaration such as `r<4>`, which declares `r0` to `r3`.
  std::optional<uint64_t> count;
  unsigned scope = 0;
};

struct PtxLabel {
  StringRef name;
  /// The index of the instruction that follows the label.
  size_t position = 0;
  unsigned scope = 0;
};

struct PtxProgram {
  std::vector<PtxInstruction> instructions;
  std::vector<PtxDeclaration> declarations;
  std::vector<PtxLabel> labels;
  /// For each pair of braces, the scope around it. Scope 0 is the whole text.
  std::vector<unsigned> enclosingScopes = {0};
};

/// Any bytes at all are accepted. Ranges are into `text`, an asm template.
PtxProgram readPtxProgram(StringRef text);
/// Like `readPtxProgram`, but returns only the instructions.
std::vector<PtxInstruction> readPtx(StringRef text);

/// Returns the variables that the asm declares outside its own closed braces.
/// A range such as `r<4>` is given as `r<`.
std::vector<std::string> variablesLeftByPtx(StringRef text);

} // namespace llvmlsp
