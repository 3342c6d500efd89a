#include "Rules/BodyCheck.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

void checkReturn(BodyCheck &check, Operation *op) {
  if (op->getParentOp() != check.memory.function ||
      !op->hasTrait<OpTrait::ReturnLike>())
    return;
  for (OpOperand &operand : op->getOpOperands()) {
    // Each incoming edge of the returning block is judged as a return of its
    // own.
    Contents &contents = check.memory.contents;
    ValuePart returned = contents.originOf({operand.get()});
    SmallVector<Incoming, 2> ways;
    if (isa<BlockArgument>(returned.value) &&
        contents.blockOf(returned.value) == op->getBlock())
      ways = contents.incomingOf(returned);
    if (ways.empty())
      ways = {{{operand.get()}}};
    for (const Incoming &way : ways)
      for (const FieldPath &field : pointerFields(operand.get().getType())) {
        ValuePart pointer = way.part;
        pointer.path.append(field);
        std::optional<Place> place = check.memory.places.ifAll(
            pointer, [](const Place &each) { return each.object->isOnStack; });
        if (!place)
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
