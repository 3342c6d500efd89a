#include "Rules/Memory/Rules.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

void checkReturn(BodyCheck &check, Operation *op) {
  if (op->getParentOp() != check.memory.function ||
      !op->hasTrait<OpTrait::ReturnLike>())
    return;
  for (OpOperand &operand : op->getOpOperands()) {
    // Each way into the block that returns is a return of its own.
    auto argument = dyn_cast<BlockArgument>(operand.get());
    SmallVector<Value> values =
        argument && argument.getOwner() == op->getBlock()
            ? incomingValues(argument)
            : SmallVector<Value>();
    if (values.empty())
      values = {operand.get()};
    for (Value value : values)
      for (const FieldPath &path : pointerFields(value.getType())) {
        std::optional<Place> place =
            check.memory.places.ifAll({value, path}, [](const Place &each) {
              return each.object->isOnStack;
            });
        if (!place ||
            !check.memory.order.isReachable(&value.getParentBlock()->back()))
          continue;
        check.noteObject(
            check.report(
                Code::StackAddressReturned, operand,
                llvm::formatv("this returns a pointer into {0}, which is gone "
                              "once the function returns; have the caller pass "
                              "the memory, or allocate it",
                              check.nameOf(*place->object))),
            *place->object);
        return;
      }
  }
}

} // namespace llvmlsp
