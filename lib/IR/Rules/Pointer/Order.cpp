#include "Rules/Pointer/Order.h"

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
static bool standsBefore(Operation *first, Operation *second) {
  for (Operation *outer = second; outer; outer = outer->getParentOp())
    if (Operation *sibling = outer->getBlock()->findAncestorOpInBlock(*first))
      return sibling == outer || sibling->isBeforeInBlock(outer);
  return true;
}

Order::Order(Region &body)
    : body(body),
      reachable(flood(&body.front(), nullptr, &Block::getSuccessors)) {}

bool Order::isReachable(Operation *op) const {
  return reachable.contains(body.findAncestorBlockInRegion(*op->getBlock()));
}

bool Order::canAnyPrecede(ArrayRef<Operation *> others, Operation *op) {
  if (!others.empty() && !budget.spend(others.size() + reachable.size()))
    return true;
  Block *home = body.findAncestorBlockInRegion(*op->getBlock());
  SmallVector<Block *> elsewhere;
  for (Operation *other : others) {
    Block *block = body.findAncestorBlockInRegion(*other->getBlock());
    if (block != home)
      elsewhere.push_back(block);
    else if (other != op && standsBefore(other, op))
      return true;
  }
  if (elsewhere.empty() || home->isEntryBlock())
    return false;
  Blocks fromEntry = flood(&body.front(), home, &Block::getSuccessors);
  Blocks toHome = flood(home, home, &Block::getPredecessors);
  return llvm::any_of(elsewhere, [&](Block *block) {
    return fromEntry.contains(block) && toHome.contains(block);
  });
}

} // namespace llvmlsp
