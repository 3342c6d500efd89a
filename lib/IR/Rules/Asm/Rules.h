#pragma once

#include "Rules/Asm/Statement.h"
#include "Rules/Rule.h"
#include "Syntax/Ptx.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

/// What `operand_attrs` says of one operand.
struct OperandEntry {
  /// The type is null if the entry gives none.
  mlir::Type elementType;
  /// The entry's index in the list, which may be past the end.
  size_t index = 0;
  /// The entry has been reported, so what it means is unknown.
  bool isFaulty = false;
};

struct OperandEntries {
  SmallVector<OperandEntry> byOperand;
  bool isSound = true;
};

// Each of these returns true if it found no fault. Those after the first need
// sound constraints, and `checkElementTypes` needs the right number of operands
// too.
bool checkConstraintSyntax(RuleContext &context, const AsmStatement &statement);
bool checkOperandCount(RuleContext &context, const AsmStatement &statement);
bool checkResultType(RuleContext &context, const AsmStatement &statement);
bool checkElementTypes(RuleContext &context, const AsmStatement &statement,
                       ArrayRef<OperandEntry> entries);

OperandEntries checkOperandAttrs(RuleContext &context,
                                 const AsmStatement &statement);
/// Unless `areConstraintsSound`, only the placeholders' form is checked.
void checkOperandRefs(RuleContext &context, const AsmStatement &statement,
                      bool areConstraintsSound);
void checkDead(RuleContext &context, const AsmStatement &statement);

/// Checks `asm-operand-type` and `asm-memory-undeclared`, for a consistent
/// statement.
void checkPtx(RuleContext &context, const AsmStatement &statement);
void checkPtxRegisters(RuleContext &context, const AsmStatement &statement,
                       ArrayRef<PtxInstruction> instructions);

} // namespace llvmlsp
