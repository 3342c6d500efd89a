#include "Analysis/Order.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

namespace llvmlsp {

using namespace mlir;
using Blocks = llvm::SmallPtrSet<Block *, 16>;

/// `start` and all that `next` leads to from it, going no further than
/// `barrier`.
static Blocks flood(Block *start, Block *barrier, auto next) {
  Blocks seen = {start};
  for (SmallVector<Block *> pending = {start}; !pending.empty();)
    for (Block *block : (pending.pop_back_val()->*next)())
      if (block != barrier && seen.insert(block).second)
        pending.push_back(block);
  return seen;
}

/// For two ops in one block of the body, perhaps within the same op there.
static bool canStandBefore(Operation *first, Operation *second) {
  for (Operation *outer = second; outer; outer = outer->getParentOp()) {
    Block *block = outer->getBlock();
    if (Operation *sibling = block->findAncestorOpInBlock(*first)) {
      // A round of a loop may skip what is nested, and the next one reach it.
      bool runsOnce = block->isEntryBlock() &&
                      isa<FunctionOpInterface>(block->getParentOp());
      return sibling == outer || sibling->isBeforeInBlock(outer) ||
             (outer != second && !runsOnce);
    }
    // Such a region may run at any time.
    if (!isa<RegionBranchOpInterface>(block->getParentOp()))
      return true;
  }
  return true;
}

/// The one block to which a constant sends the branch, or null.
static Block *onlySuccessor(Block &block, Constants &constants) {
  auto branch = block.getNumSuccessors() > 1
                    ? dyn_cast<BranchOpInterface>(block.back())
                    : nullptr;
  if (!branch || branch->getNumOperands() == 0 || isa<LLVM::InvokeOp>(*branch))
    return nullptr;
  std::optional<int64_t> condition = constants.of(branch->getOperand(0));
  if (!condition)
    return nullptr;
  if (isa<LLVM::CondBrOp>(*branch))
    return block.getSuccessor(*condition ? 0 : 1);
  if (auto cases = dyn_cast<LLVM::SwitchOp>(*branch)) {
    for (auto [value, successor] :
         llvm::zip(cases.getCaseValues()->getValues<APInt>(),
                   cases.getCaseDestinations()))
      if (value.trySExtValue() == condition)
        return successor;
    return cases.getDefaultDestination();
  }
  SmallVector<Attribute> operands(branch->getNumOperands());
  operands.front() =
      IntegerAttr::get(branch->getOperand(0).getType(), *condition);
  return branch.getSuccessorForOperands(operands);
}

Order::Order(Region &body, Constants &constants)
    : body(body), constants(constants), reachable({&body.front()}) {
  for (SmallVector<Block *> pending = {&body.front()}; !pending.empty();) {
    Block *block = pending.pop_back_val();
    Block *only = onlySuccessor(*block, constants);
    for (Block *next : block->getSuccessors())
      if ((!only || next == only) && reachable.insert(next).second)
        pending.push_back(next);
  }
}

bool Order::canEnter(Region &region) {
  auto owner = dyn_cast<RegionBranchOpInterface>(region.getParentOp());
  if (!owner)
    return true;
  if (auto loop = dyn_cast<LoopLikeOpInterface>(*owner))
    return !loop.getStaticTripCount().value_or(APInt(1, 1)).isZero();
  SmallVector<Attribute> operands;
  for (Value operand : owner->getOperands()) {
    std::optional<int64_t> number = constants.of(operand);
    operands.push_back(number ? IntegerAttr::get(operand.getType(), *number)
                              : nullptr);
  }
  SmallVector<InvocationBounds> bounds;
  owner.getRegionInvocationBounds(operands, bounds);
  return region.getRegionNumber() >= bounds.size() ||
         bounds[region.getRegionNumber()].getUpperBound() != 0U;
}

bool Order::isReachable(Operation *op) {
  for (; op->getParentRegion() != &body; op = op->getParentOp()) {
    auto [entry, isNew] = enterable.try_emplace(op->getParentRegion());
    if (isNew)
      entry->second = canEnter(*op->getParentRegion());
    if (!entry->second || !dominance.isReachableFromEntry(op->getBlock()))
      return false;
  }
  return reachable.contains(op->getBlock());
}

bool Order::alwaysRuns(Operation *op) {
  Block *home = op->getBlock();
  if (home->getParent() != &body || home->isEntryBlock())
    return home == &body.front();
  if (!lastCertain) {
    for (Block &block : body)
      if (reachable.contains(&block) && !block.empty() &&
          block.back().hasTrait<OpTrait::ReturnLike>())
        lastCertain =
            lastCertain
                ? dominance.findNearestCommonDominator(lastCertain, &block)
                : &block;
    lastCertain = lastCertain ? lastCertain : &body.front();
  }
  return dominance.dominates(home, lastCertain);
}

bool Order::mustAnyFollow(ArrayRef<Operation *> others, Operation *op) {
  Blocks closed;
  for (Operation *other : others) {
    if (Operation *own = other->getBlock()->findAncestorOpInBlock(*op);
        own && own->isBeforeInBlock(other))
      return true;
    closed.insert(other->getBlock());
  }
  if (others.empty() || !budget.spend(reachable.size()))
    return !others.empty();
  for (SmallVector<Block *> pending = {op->getBlock()}; !pending.empty();) {
    Block *block = pending.pop_back_val();
    if (block->hasNoSuccessors() && !isa<LLVM::UnreachableOp>(block->back()))
      return false;
    for (Block *next : block->getSuccessors())
      if (closed.insert(next).second)
        pending.push_back(next);
  }
  return true;
}

bool Order::canAnyPrecede(ArrayRef<Operation *> others, Operation *op) {
  if (!budget.spend(others.size()))
    return true;
  Block *home = body.findAncestorBlockInRegion(*op->getBlock());
  SmallVector<Block *> elsewhere;
  for (Operation *other : others) {
    Block *block = body.findAncestorBlockInRegion(*other->getBlock());
    if (block != home && dominance.dominates(block, home))
      return true;
    if (block != home)
      elsewhere.push_back(block);
    else if (other != op && canStandBefore(other, op))
      return true;
  }
  if (elsewhere.empty() || home->isEntryBlock())
    return false;
  if (!budget.spend(reachable.size()))
    return true;
  Blocks fromEntry = flood(&body.front(), home, &Block::getSuccessors);
  Blocks toHome = flood(home, home, &Block::getPredecessors);
  return llvm::any_of(elsewhere, [&](Block *block) {
    return fromEntry.contains(block) && toHome.contains(block);
  });
}

} // namespace llvmlsp
