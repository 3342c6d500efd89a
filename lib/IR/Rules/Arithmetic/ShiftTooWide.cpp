#include "Rules/Witness.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

void checkShift(BodyCheck &check, mlir::Operation *op) {
  if (op->getNumOperands() != 2 || !isShift(op))
    return;
  mlir::Value amount = op->getOperand(1);
  mlir::Type type = mlir::getElementTypeOrSelf(amount);
  // The result is only poison, so code that may not select it is free to
  // compute it.
  auto isPicked = [](mlir::Operation *user) {
    return !mlir::isa<mlir::LLVM::SelectOp, mlir::SelectLikeOpInterface,
                      mlir::LLVM::FreezeOp>(user) &&
           user->getNumSuccessors() == 0;
  };
  std::optional<int64_t> literal = literalOf(amount), bits;
  if (!type.isInteger() || llvm::none_of(op->getUsers(), isPicked))
    return;
  std::optional<Witness> witness =
      Witness::find(check.memory, op, amount, /*triesLoops=*/!literal,
                    [&](Evaluator &evaluator) {
                      bits = literal ? literal : evaluator.of(amount);
                      return bits && (*bits < 0 || *bits >= widthOf(type));
                    });
  if (witness)
    witness->noteLoops(
        check,
        check.report(Code::ShiftTooWide, op->getOpOperand(1),
                     llvm::formatv("{0} shifts {1} by {2}, which gives poison, "
                                   "and not zero; keep the amount between 0 "
                                   "and {3}",
                                   witness->subject(), type, *bits,
                                   widthOf(type) - 1)));
}

} // namespace llvmlsp
