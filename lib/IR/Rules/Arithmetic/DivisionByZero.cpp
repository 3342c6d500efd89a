#include "Rules/Witness.h"

namespace llvmlsp {

void checkDivision(BodyCheck &check, mlir::Operation *op) {
  if (op->getNumOperands() != 2 || !isDivision(op))
    return;
  MemoryModel &memory = check.memory;
  mlir::Value divisor = op->getOperand(1);
  ValuePart origin = memory.contents.originOf({divisor});
  mlir::Operation *test = origin.path.empty()
                              ? memory.zeroTests.showingZero(origin.value, op)
                              : nullptr;
  std::optional<Witness> witness = Witness::find(
      memory, op, divisor, /*triesLoops=*/!literalOf(divisor),
      [&](Evaluator &evaluator) {
        return test || literalOf(divisor) == 0 || evaluator.of(divisor) == 0;
      });
  if (!witness)
    return;
  Finding &finding = check.report(
      Code::DivisionByZero, op->getOpOperand(1),
      witness->subject() +
          " divides by zero, which traps, or has the optimiser delete the code "
          "that leads to it; correct the divisor, or test it first");
  if (test)
    finding.note(check.source.nameRange(test), "it is zero from here");
  witness->noteLoops(check, finding);
}

} // namespace llvmlsp
