#include "Rules/Asm/Rules.h"

namespace llvmlsp {

bool checkOperandCount(RuleContext &context, const AsmStatement &statement) {
  SmallVector<const Constraint *> takers = statement.operandConstraints();
  size_t given = statement.op->getNumOperands();
  if (given == takers.size())
    return true;

  bool isShort = given < takers.size();
  context.report(
      Code::AsmOperandCount,
      isShort ? statement.inConstraints(takers[given]->range)
              : statement.operandRange(takers.size()),
      llvm::formatv("this {0}: the constraints take {1} but the op has {2}, "
                    "which LLVM refuses; "
                    "each input and each indirect ('*') output takes one",
                    isShort ? "constraint has no operand"
                            : "operand has no constraint",
                    counted(takers.size(), "operand"), given));
  return false;
}

} // namespace llvmlsp
