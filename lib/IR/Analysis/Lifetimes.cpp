#include "Analysis/Lifetimes.h"

#include "Analysis/Access.h"
#include "Parse/StandInDialect.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

namespace llvmlsp {

using namespace mlir;

bool isInFrame(LLVM::AllocaOp slot) {
  return slot->getBlock()->isEntryBlock() &&
         isa<FunctionOpInterface>(slot->getParentOp()) &&
         literalOf(slot.getArraySize());
}

void Lifetimes::note(Operation *op) {
  // It may be the restore of a saved state that it is given.
  if (isStandIn(op) && llvm::any_of(op->getOperands(), [](Value operand) {
        return operand.getDefiningOp<LLVM::StackSaveOp>();
      }))
    hasUnseenRestore = true;
  if (op->getNumOperands() == 0 ||
      !isa<LLVM::LifetimeStartOp, LLVM::LifetimeEndOp, LLVM::StackRestoreOp,
           LLVM::CallOp, LLVM::CallIntrinsicOp>(op))
    return;
  llvm::Intrinsic::ID intrinsic = intrinsicOf(op);
  if (intrinsic == llvm::Intrinsic::stackrestore)
    restores.push_back(op);
  else if (intrinsic == llvm::Intrinsic::lifetime_start ||
           intrinsic == llvm::Intrinsic::lifetime_end)
    for (const Place &place : places.of(op->getOperands().back())) {
      Scope &scope = marked[place.object];
      (intrinsic == llvm::Intrinsic::lifetime_start ? scope.begins : scope.ends)
          .push_back(op);
    }
}

SmallVector<Operation *, 1> Lifetimes::savesOf(Operation *restore) {
  SmallVector<Operation *, 1> saves;
  for (const Place &place : places.of(restore->getOperand(0))) {
    Operation *origin = place.object->pointer.getDefiningOp();
    if (!origin || intrinsicOf(origin) != llvm::Intrinsic::stacksave)
      return {};
    saves.push_back(origin);
  }
  return saves;
}

Operation *Lifetimes::releaseBefore(Scope &scope, Operation *op) {
  if (scope.ends.empty())
    return nullptr;
  Region &region = *scope.ends.front()->getParentRegion();
  auto isElsewhere = [&](Operation *each) {
    return each->getParentRegion() != &region;
  };
  if (llvm::any_of(llvm::concat<Operation *>(scope.begins, scope.ends),
                   isElsewhere) ||
      !region.findAncestorOpInRegion(*op))
    return nullptr;
  if (!scope.span)
    scope.span.emplace(region, scope.begins, scope.ends);
  if (scope.span->mayHold(op))
    return nullptr;
  for (Operation *end : scope.ends)
    if (Span(region, end, scope.begins).mayHold(op))
      return end;
  return nullptr;
}

Operation *Lifetimes::releaseBefore(const Object &object, Operation *op) {
  if (object.kind != Object::Slot)
    return nullptr;
  auto slot = cast<LLVM::AllocaOp>(object.definition);
  if (auto scope = marked.find(&object); scope != marked.end()) {
    if (scope->second.begins.empty())
      scope->second.begins = {slot};
    if (Operation *end = releaseBefore(scope->second, op))
      return end;
  }
  if (restores.empty() || isInFrame(slot))
    return nullptr;
  auto [scope, isNew] = stacked.try_emplace(&object);
  if (isNew) {
    scope->second.begins = {slot};
    for (Operation *restore : restores)
      if (auto saves = savesOf(restore);
          !saves.empty() && llvm::all_of(saves, [&](Operation *save) {
            return order.dominance.properlyDominates(save, slot);
          }))
        scope->second.ends.push_back(restore);
  }
  return releaseBefore(scope->second, op);
}

bool Lifetimes::pilesUp(LLVM::AllocaOp slot) {
  if (hasUnseenRestore || (slot->getBlock()->isEntryBlock() &&
                           isa<FunctionOpInterface>(slot->getParentOp())))
    return false;
  // To restore a state that was saved after the `alloca` keeps its bytes.
  SmallVector<Operation *> releases;
  for (Operation *restore : restores)
    if (auto saves = savesOf(restore);
        saves.empty() || llvm::any_of(saves, [&](Operation *save) {
          return !order.dominance.properlyDominates(slot.getOperation(), save);
        }))
      releases.push_back(restore);

  for (Operation *op = slot;; op = op->getParentOp()) {
    Region &region = *op->getParentRegion();
    if (Span(region, op, releases).mayHold(op))
      return true;
    Operation *owner = region.getParentOp();
    if (llvm::any_of(releases, [&](Operation *each) {
          return region.findAncestorOpInRegion(*each);
        }))
      return false;
    // `scf.for` has the trait of a scope too, but its lowering releases
    // nothing.
    auto loop = dyn_cast<LoopLikeOpInterface>(owner);
    if (loop && !owner->hasTrait<OpTrait::HasParallelRegion>())
      return true;
    if (!isa<RegionBranchOpInterface>(owner) ||
        owner->hasTrait<OpTrait::AutomaticAllocationScope>())
      return false;
  }
}

} // namespace llvmlsp
