#include "Rules/Memory/Rules.h"

namespace llvmlsp {

using namespace mlir;

namespace {

void checkPointerArgument(BodyCheck &check, OpOperand &argument,
                          LLVM::LLVMFuncOp callee) {
  if (!callee || callee.isExternal()) {
    checkScope(check, {&argument, effect::kUnknown});
    return;
  }
  Places::List places = check.memory.places.of(argument.get());
  if (places.size() == 1)
    for (auto suspect : {suspectBounds, suspectScope, suspectConstness,
                         suspectAlignment, suspectInitialisation})
      suspect(check, argument, places.front());
}

} // namespace

void checkAccesses(BodyCheck &check, Operation *op) {
  // One diagnostic for an access is enough.
  bool isReported = false;
  for (const Access &access : check.memory.accessesOf(op))
    isReported |= checkBounds(check, access) || checkScope(check, access) ||
                  checkConstness(check, access) ||
                  checkAlignment(check, access) ||
                  checkInitialisation(check, access);
  if (std::optional<Call> call = check.memory.callAt(op); call && !isReported)
    for (OpOperand &argument : call->arguments)
      if (isPointer(argument.get().getType()))
        checkPointerArgument(check, argument, call->callee);
}

} // namespace llvmlsp
