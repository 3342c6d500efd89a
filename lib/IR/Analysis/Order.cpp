#include "Analysis/Order.h"

#include "Analysis/Evaluator.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/PostOrderIterator.h"

namespace llvmlsp {

using namespace mlir;
using Blocks = llvm::SmallPtrSet<Block *, 16>;

/// Returns `start` and all that `next` leads to from it, going no further than
/// `barrier`.
static Blocks flood(Block *start, Block *barrier, auto next) {
  Blocks seen = {start};
  for (SmallVector<Block *> pending = {start}; !pending.empty();)
    for (Block *block : (pending.pop_back_val()->*next)())
      if (block != barrier && seen.insert(block).second)
        pending.push_back(block);
  return seen;
}

/// The two ops are in one block of the body, perhaps within the same op there.
static bool canStandBefore(Operation *first, Operation *second) {
  for (Operation *outer = second; outer; outer = outer->getParentOp()) {
    Block *block = outer->getBlock();
    if (Operation *sibling = block->findAncestorOpInBlock(*first)) {
      // An iteration of a loop may skip what is nested, and the next one reach
      // it.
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

/// Returns the one block to which a constant sends the branch, or null.
static Block *onlySuccessor(Block &block, Evaluator &constants) {
  auto branch = block.getNumSuccessors() > 1
                    ? dyn_cast<BranchOpInterface>(block.back())
                    : nullptr;
  if (!branch || branch->getNumOperands() == 0 ||
      isa<LLVM::InvokeOp>(*branch) ||
      !branch->getOperand(0).getType().isIntOrIndex())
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

Order::Order(Region &body)
    : body(body), sorted(llvm::post_order(&body.front())) {
  std::ranges::reverse(sorted);
  blocks.reserve(sorted.size());
  for (Block *block : sorted)
    blocks.try_emplace(block, BlockFacts{blocks.size()});
}

void Order::findDeadCode(Evaluator &evaluator) {
  constants = &evaluator;
  bool hasDeadEdge = false;
  for (Block *block : sorted) {
    BlockFacts &facts = blocks[block];
    facts.isDead =
        hasDeadEdge &&
        llvm::none_of(block->getPredecessors(), [&](Block *from) {
          return canTake(from, block) && !dominance.dominates(block, from);
        });
    if (!facts.isDead)
      facts.onlySuccessor = onlySuccessor(*block, evaluator);
    hasDeadEdge |= facts.onlySuccessor != nullptr;
  }
}

bool Order::isReachable(Block *block) const {
  auto facts = blocks.find(block);
  return facts != blocks.end() && !facts->second.isDead;
}

bool Order::canTake(Block *from, Block *to) const {
  if (from->getParent() != &body)
    return dominance.isReachableFromEntry(from);
  auto facts = blocks.find(from);
  return facts != blocks.end() && !facts->second.isDead &&
         (!facts->second.onlySuccessor || facts->second.onlySuccessor == to);
}

bool Order::leadsBack(Block *from, Block *to) const {
  return from->getParent() != &body
             ? dominance.dominates(to, from)
             : blocks.at(from).number >= blocks.at(to).number;
}

/// Whether one of the loop's counters starts at its end, or beyond.
static bool isEmpty(LoopLikeOpInterface loop, Evaluator &constants) {
  auto lowers = loop.getLoopLowerBounds(), uppers = loop.getLoopUpperBounds();
  if (!lowers || !uppers)
    return false;
  bool isUnsigned = loop->hasAttr("unsignedCmp");
  return llvm::any_of(llvm::zip(*lowers, *uppers), [&](auto bounds) {
    auto [from, to] = bounds;
    std::optional<int64_t> lower = numberOf(from, constants),
                           upper = numberOf(to, constants);
    return from == to || (lower && upper &&
                          (isUnsigned ? static_cast<uint64_t>(*lower) >=
                                            static_cast<uint64_t>(*upper)
                                      : lower >= upper));
  });
}

static SmallVector<Attribute> constantOperandsOf(Operation *op,
                                                 Evaluator &constants) {
  SmallVector<Attribute> operands;
  for (Value operand : op->getOperands()) {
    std::optional<int64_t> number =
        operand.getType().isIntOrIndex() ? constants.of(operand) : std::nullopt;
    operands.push_back(number ? IntegerAttr::get(operand.getType(), *number)
                              : nullptr);
  }
  return operands;
}

bool Order::canEnter(Region &region) {
  auto loop = dyn_cast<LoopLikeOpInterface>(region.getParentOp());
  if (loop && isEmpty(loop, *constants))
    return false;
  auto owner = dyn_cast<RegionBranchOpInterface>(region.getParentOp());
  if (!owner || (loop && owner->getNumRegions() == 1))
    return true;
  // `getRegionInvocationBounds` confuses the regions of `scf.index_switch`.
  SmallVector<RegionSuccessor> pending;
  owner.getEntrySuccessorRegions(constantOperandsOf(owner, *constants),
                                 pending);
  for (llvm::SmallPtrSet<Region *, 4> seen; !pending.empty();) {
    Region *next = pending.pop_back_val().getSuccessor();
    if (next == &region)
      return true;
    if (!next || !seen.insert(next).second)
      continue;
    for (Block &block : *next)
      if (auto end = dyn_cast<RegionBranchTerminatorOpInterface>(block.back()))
        end.getSuccessorRegions(constantOperandsOf(end, *constants), pending);
      else if (block.hasNoSuccessors())
        return true;
  }
  return false;
}

bool Order::isReachable(Operation *op) {
  for (; op->getParentRegion() != &body; op = op->getParentOp()) {
    Region *region = op->getParentRegion();
    // The evaluator may ask about this very region.
    if (enterable.try_emplace(region, true).second) {
      bool isEntered = canEnter(*region);
      enterable[region] = isEntered;
    }
    if (!enterable[region] || !dominance.isReachableFromEntry(op->getBlock()))
      return false;
  }
  return isReachable(op->getBlock());
}

/// Returns the blocks that follow one, unless an exception is thrown.
static SuccessorRange normalSuccessorsOf(Block *block) {
  SuccessorRange all = block->getSuccessors();
  return !all.empty() && isa<LLVM::InvokeOp>(block->back()) ? all.take_front()
                                                            : all;
}

bool Order::alwaysRuns(Block *home) {
  if (home->getParent() != &body || home->isEntryBlock())
    return home == &body.front();
  if (!lastCertain) {
    Blocks seen = {&body.front()};
    for (SmallVector<Block *> pending = {&body.front()}; !pending.empty();) {
      Block *block = pending.pop_back_val();
      if (block->hasNoSuccessors())
        lastCertain =
            lastCertain
                ? dominance.findNearestCommonDominator(lastCertain, block)
                : block;
      for (Block *next : normalSuccessorsOf(block))
        if (canTake(block, next) && seen.insert(next).second)
          pending.push_back(next);
    }
    lastCertain = lastCertain ? lastCertain : &body.front();
  }
  return dominance.dominates(home, lastCertain);
}

bool Order::runsGiven(Block *home,
                      function_ref<bool(Operation *)> isFavourable) {
  if (home->getParent() != &body)
    return false;
  Blocks seen = {&body.front()};
  for (SmallVector<Block *> pending = {&body.front()}; !pending.empty();) {
    Block *block = pending.pop_back_val();
    if (block == home)
      continue;
    if (block->hasNoSuccessors() || !budget.spend(1))
      return false;
    SmallVector<Block *, 2> ways(normalSuccessorsOf(block));
    auto *towards = llvm::find_if(ways, [&](Block *next) {
      return ways.size() == 2 && !leadsBack(block, next) &&
             dominance.dominates(next, home);
    });
    if (towards != ways.end() && isFavourable(&block->back()))
      ways.assign(1, *towards);
    for (Block *next : ways)
      if (canTake(block, next) && seen.insert(next).second)
        pending.push_back(next);
  }
  return seen.contains(home);
}

bool Order::hangsOn(Block *home, function_ref<bool(Operation *)> isInDoubt) {
  unsigned number = blocks.at(home).number;
  if (!budget.spend(number))
    return true;
  // These blocks lead to `home` however the branches that are in doubt go.
  Blocks leading = {home};
  auto leads = [&](Block *block) { return leading.contains(block); };
  for (Block *block : llvm::reverse(ArrayRef(sorted).take_front(number))) {
    auto ways = llvm::make_filter_range(
        block->getSuccessors(), [&](Block *to) { return canTake(block, to); });
    if (llvm::any_of(ways, leads) &&
        (llvm::all_of(ways, leads) || !isInDoubt(&block->back())))
      leading.insert(block);
  }
  return !leads(&body.front());
}

bool Order::mustAnyFollow(ArrayRef<Operation *> others, Operation *op) {
  Blocks closed;
  for (Operation *other : others) {
    if (Operation *own = other->getBlock()->findAncestorOpInBlock(*op);
        own && own->isBeforeInBlock(other))
      return true;
    closed.insert(other->getBlock());
  }
  if (others.empty() || !budget.spend(blocks.size()))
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
  if (!budget.spend(blocks.size()))
    return true;
  Blocks fromEntry = flood(&body.front(), home, &Block::getSuccessors);
  Blocks toHome = flood(home, home, &Block::getPredecessors);
  return llvm::any_of(elsewhere, [&](Block *block) {
    return fromEntry.contains(block) && toHome.contains(block);
  });
}

} // namespace llvmlsp
