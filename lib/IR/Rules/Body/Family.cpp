// Shows each op of a function to the rules that need its `MemoryModel`, and
// leaves the summary from which `PointerGraph` finds the faults that cross
// calls.
#include "Rules/Call/Rules.h"
#include "Rules/Gpu/Rules.h"
#include "Rules/Memory/Rules.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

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

void checkCall(BodyCheck &check, CallOpInterface call, bool isReported) {
  LLVM::LLVMFuncOp callee = check.memory.calleeOf(call);
  // MLIR's verifier lets an `llvm.invoke` have too few; LLVM's then reports it.
  if (callee && argumentsOf(call).size() < callee.getNumArguments())
    return;
  checkCallMismatch(check, call);
  if (auto plain = dyn_cast<LLVM::CallOp>(*call))
    checkTailCall(check, plain);
  if (!isReported && callsFunction(call))
    for (OpOperand &argument : argumentsOf(call))
      if (isPointer(argument.get().getType()))
        checkPointerArgument(check, argument, callee);
  if (!callee)
    return;
  if (!callee.isExternal())
    return checkNoalias(check, call, callee);
  checkConvergence(check, call);
  if (!checkCallOfPrototype(check, call, callee)) {
    checkStrings(check, call, callee);
    checkFormat(check, call, callee);
  }
}

void checkOp(BodyCheck &check, Operation *op) {
  // One diagnostic for an access is enough.
  bool isReported = false;
  for (const Access &access : check.memory.accessesOf(op))
    isReported |= checkBounds(check, access) || checkScope(check, access) ||
                  checkConstness(check, access) ||
                  checkAlignment(check, access) ||
                  checkInitialisation(check, access);

  llvm::TypeSwitch<Operation *>(op)
      .Case([&](LLVM::GEPOp gep) { checkGepFlags(check, gep); })
      .Case([&](LLVM::AllocaOp slot) { checkAllocaInLoop(check, slot); })
      .Case([&](LLVM::AddrSpaceCastOp cast) {
        checkAddressSpaceCast(check, cast);
      })
      .Case([&](LLVM::InlineAsmOp) { checkConvergence(check, op); })
      .Case<LLVM::CallOp, LLVM::InvokeOp>(
          [&](CallOpInterface call) { checkCall(check, call, isReported); });
  if (op->getParentOp() == check.memory.function &&
      op->hasTrait<OpTrait::ReturnLike>())
    checkReturn(check, op);
}

void checkFunction(RuleContext &context, Operation *op) {
  auto function =
      op->getNumRegions() > 0 ? dyn_cast<FunctionOpInterface>(op) : nullptr;
  if (!function)
    return;
  std::optional<MemoryModel> memory;
  std::vector<FoundHazard> hazards;
  if (!function.isExternal()) {
    BodyCheck check = {context, memory.emplace(context, function)};
    for (Operation *inner : memory->ops) {
      llvm::SaveAndRestore inHand(context.op, inner);
      checkOp(check, inner);
    }
    checkMemoryEffects(check);
    hazards = std::move(check.hazards);
  }
  if (std::optional<PointerSummary> summary = summarise(
          context, function, memory ? &*memory : nullptr, std::move(hazards)))
    context.item->pointers.push_back(std::move(*summary));
}

} // namespace

extern const RuleFamily kBodyRules = {.checkVerified = checkFunction};

} // namespace llvmlsp
