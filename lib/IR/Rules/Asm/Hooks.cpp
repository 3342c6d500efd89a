#include "Rules/Asm/Rules.h"

namespace llvmlsp {

void checkAsmStatement(RuleContext &context, mlir::Operation *op) {
  std::optional<AsmStatement> statement = AsmStatement::of(context.source, op);
  if (!statement)
    return;

  bool isReadable = checkConstraintSyntax(context, *statement);
  bool operandsFit = isReadable && checkOperandCount(context, *statement);
  bool resultFits = isReadable && checkResultType(context, *statement);
  OperandEntries entries = checkOperandAttrs(context, *statement);
  bool typesFit =
      operandsFit && checkElementTypes(context, *statement, entries.byOperand);
  checkOperandRefs(context, *statement, operandsFit && resultFits);
  if (resultFits)
    checkDead(context, *statement);
  if (typesFit && entries.isSound)
    return;

  // Without constraints, neither the translator nor LLVM's verifier looks
  // further.
  statement->op.setConstraints("");
  statement->op.removeOperandAttrsAttr();
  context.repaired.insert(op);
}

void checkInlinePtx(RuleContext &context, mlir::Operation *op) {
  if (std::optional<AsmStatement> statement =
          AsmStatement::of(context.source, op);
      statement && !context.repaired.contains(op) && statement->isConsistent())
    checkPtx(context, *statement);
}

} // namespace llvmlsp
