#include "Analysis/Lifetimes.h"

#include "Analysis/MemoryModel.h"
#include "Parse/StandInDialect.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

namespace llvmlsp {

using namespace mlir;

/// Whether the slot is a part of the function's frame, which is set up once.
static bool isInFrame(LLVM::AllocaOp slot) {
  return slot->getBlock()->isEntryBlock() &&
         isa<FunctionOpInterface>(slot->getParentOp()) &&
         literalOf(slot.getArraySize());
}

void Lifetimes::noteFree(Operation *op) {
  // `realloc` frees only if it succeeds.
  if (op->getNumResults() > 0)
    return;
  if (std::optional<Call> call = model.callAt(op);
      call && !model.library.heapFunctionOf(*call))
    return;
  for (const Access &access : model.accessesOf(op)) {
    std::optional<Place> place =
        access.frees()
            ? std::optional(model.places.behindSteps(access.pointer()))
            : std::nullopt;
    if (!place || place->offset() != 0 ||
        !llvm::is_contained({Object::Heap, Object::Argument, Object::Other},
                            place->object->kind))
      continue;
    Scope &scope = freed[place->object];
    scope.ends.push_back(op);
    Value pointer = scope.pointer = place->object->pointer;
    if (Operation *definition = pointer.getDefiningOp())
      scope.begins = {definition};
    else
      scope.start = model.contents.blockOf(pointer);
  }
}

void Lifetimes::note(Operation *op) {
  // A stand-in that is given a saved stack state may be its `stackrestore`.
  if (isStandIn(op) && llvm::any_of(op->getOperands(), [](Value operand) {
        return operand.getDefiningOp<LLVM::StackSaveOp>();
      }))
    hasUnseenRestore = true;
  if (isa<LLVM::CallOp, LLVM::InvokeOp>(op) ||
      (op->getNumOperands() == 1 &&
       isa<BaseMemRefType>(op->getOperand(0).getType())))
    noteFree(op);
  if (op->getNumOperands() == 0 ||
      !isa<LLVM::LifetimeStartOp, LLVM::LifetimeEndOp, LLVM::StackRestoreOp,
           LLVM::CallOp, LLVM::CallIntrinsicOp>(op))
    return;
  llvm::Intrinsic::ID intrinsic = intrinsicOf(op);
  if (intrinsic == llvm::Intrinsic::stackrestore)
    restores.push_back(op);
  else if (intrinsic == llvm::Intrinsic::lifetime_start ||
           intrinsic == llvm::Intrinsic::lifetime_end)
    for (const Place &place : model.places.of(op->getOperands().back())) {
      Scope &scope = marked[place.object];
      (intrinsic == llvm::Intrinsic::lifetime_start ? scope.begins : scope.ends)
          .push_back(op);
    }
}

SmallVector<Operation *, 1> Lifetimes::savesOf(Operation *restore) {
  SmallVector<Operation *, 1> saves;
  for (const Place &place : model.places.of(restore->getOperand(0))) {
    Operation *origin = place.object->pointer.getDefiningOp();
    if (!origin || intrinsicOf(origin) != llvm::Intrinsic::stacksave)
      return {};
    saves.push_back(origin);
  }
  return saves;
}

Lifetimes::State Lifetimes::stateIn(Scope &scope, Operation *op,
                                    Pointee::Life ended) {
  if (scope.begins.empty() && !scope.start)
    return {};
  Region &region = *(scope.start ? scope.start->getParent()
                                 : scope.begins.front()->getParentRegion());
  auto isElsewhere = [&](Operation *each) {
    return each->getParentRegion() != &region;
  };
  if (!region.findAncestorOpInRegion(*op) ||
      (!scope.span &&
       llvm::any_of(llvm::concat<Operation *>(scope.begins, scope.ends),
                    isElsewhere)))
    return {};
  auto isOpen = [&](Block *from, Block *to) {
    return model.order.canTake(from, to) &&
           llvm::none_of(
               model.zeroTests.of(scope.pointer), [&](ZeroTests::Test test) {
                 return test.branch == &from->back() && test.ifZero == to;
               });
  };
  if (!scope.span)
    scope.span.emplace(region, scope.begins, scope.ends, scope.start, isOpen);
  if (scope.span->mayHold(op))
    return {};
  for (Operation *end : scope.ends)
    if (Span(region, end, scope.begins, nullptr, isOpen).mayHold(op))
      return {ended, end};
  return ended == Pointee::OutOfScope
             ? State{Pointee::NotStarted, scope.begins.front()}
             : State();
}

Lifetimes::State Lifetimes::stateAt(const Object &object, Operation *op) {
  if (auto scope = freed.find(&object); scope != freed.end())
    return stateIn(scope->second, op, Pointee::Freed);
  auto slot = dyn_cast_if_present<LLVM::AllocaOp>(object.definition);
  if (!slot)
    return {};
  if (auto scope = marked.find(&object); scope != marked.end()) {
    if (scope->second.begins.empty())
      scope->second.begins = {slot};
    if (State state = stateIn(scope->second, op, Pointee::OutOfScope);
        state.bound)
      return state;
  }
  if (restores.empty() || isInFrame(slot))
    return {};
  auto [scope, isNew] = stacked.try_emplace(&object);
  if (isNew) {
    scope->second.begins = {slot};
    for (Operation *restore : restores)
      if (auto saves = savesOf(restore);
          !saves.empty() && llvm::all_of(saves, [&](Operation *save) {
            return model.order.dominance.properlyDominates(save, slot);
          }))
        scope->second.ends.push_back(restore);
  }
  return stateIn(scope->second, op, Pointee::OutOfScope);
}

bool Lifetimes::pilesUp(LLVM::AllocaOp slot) {
  if (hasUnseenRestore || (slot->getBlock()->isEntryBlock() &&
                           isa<FunctionOpInterface>(slot->getParentOp())))
    return false;
  // Restoring a state that was saved after the `alloca` does not release it.
  SmallVector<Operation *> releases;
  for (Operation *restore : restores)
    if (auto saves = savesOf(restore);
        saves.empty() || llvm::any_of(saves, [&](Operation *save) {
          return !model.order.dominance.properlyDominates(slot.getOperation(),
                                                          save);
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
