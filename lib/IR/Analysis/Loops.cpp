#include "Analysis/Loops.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

namespace llvmlsp {

using namespace mlir;

namespace {

std::optional<Counter> counterOf(LoopLikeOpInterface loop,
                                 Constants &constants) {
  auto number =
      [&](std::optional<OpFoldResult> bound) -> std::optional<int64_t> {
    if (!bound)
      return std::nullopt;
    auto literal =
        dyn_cast_if_present<IntegerAttr>(dyn_cast<Attribute>(*bound));
    return literal ? literal.getValue().trySExtValue()
                   : constants.of(cast<Value>(*bound));
  };
  std::optional<Value> value = loop.getSingleInductionVar();
  std::optional<int64_t> lower = number(loop.getSingleLowerBound()),
                         upper = number(loop.getSingleUpperBound()),
                         step = number(loop.getSingleStep());
  if (!value || lower < 0 || upper <= lower || step <= 0)
    return std::nullopt;
  return Counter{*value, *lower,
                 *lower + (*upper - 1 - *lower) / *step * *step};
}

/// A cycle of blocks with one way in, one way round and one way out.
struct Cycle {
  Block *header, *latch, *exiting = nullptr;
  llvm::SmallPtrSet<Block *, 8> blocks = {};

  /// Nothing if `header` heads none.
  static std::optional<Cycle> at(Block *header, DominanceInfo &dominance) {
    SmallVector<Block *, 2> before(header->getPredecessors());
    if (before.size() != 2 || dominance.dominates(header, before[0]) ==
                                  dominance.dominates(header, before[1]))
      return std::nullopt;
    Cycle cycle = {header, before[dominance.dominates(header, before[1])]};
    cycle.blocks.insert(header);
    for (SmallVector<Block *> pending = {cycle.latch}; !pending.empty();)
      if (Block *block = pending.pop_back_val();
          cycle.blocks.insert(block).second)
        llvm::append_range(pending, block->getPredecessors());
    for (Block *block : cycle.blocks)
      for (Block *next : block->getSuccessors())
        if (!cycle.blocks.contains(next) && std::exchange(cycle.exiting, block))
          return std::nullopt;
    return cycle.exiting == header || cycle.exiting == cycle.latch
               ? std::optional(cycle)
               : std::nullopt;
  }
};

/// The values that `user` sees of the header's argument that the loop's test
/// counts.
std::optional<Counter> counterOf(const Cycle &cycle, Block *user,
                                 Constants &constants) {
  auto branch = dyn_cast<LLVM::CondBrOp>(cycle.exiting->back());
  auto test =
      branch ? branch.getCondition().getDefiningOp<LLVM::ICmpOp>() : nullptr;
  if (!test)
    return std::nullopt;
  auto increment = test.getLhs().getDefiningOp<LLVM::AddOp>();
  auto counter =
      dyn_cast<BlockArgument>(increment ? increment.getLhs() : test.getLhs());
  SmallVector<Value> incoming = counter && counter.getOwner() == cycle.header
                                    ? incomingValues(counter)
                                    : SmallVector<Value>();
  if (incoming.size() != 2)
    return std::nullopt;
  if (!constants.of(incoming[0]))
    std::swap(incoming[0], incoming[1]);
  auto next = incoming[1].getDefiningOp<LLVM::AddOp>();
  if (!next || next.getLhs() != counter || (increment && increment != next))
    return std::nullopt;
  std::optional<int64_t> first = constants.of(incoming[0]),
                         step = constants.of(next.getRhs()),
                         limit = constants.of(test.getRhs());
  auto isSmall = [&](std::optional<int64_t> number) {
    return number &&
           llvm::isIntN(
               std::min(counter.getType().getIntOrFloatBitWidth(), 34U) - 2,
               *number);
  };
  if (!isSmall(first) || !isSmall(step) || !isSmall(limit) || *step == 0)
    return std::nullopt;

  bool staysIfTrue = cycle.blocks.contains(branch.getTrueDest());
  auto passes = [&](int64_t round) {
    APInt tested(64, *first + (round + (increment ? 1 : 0)) * *step);
    return holds(test.getPredicate(), tested, APInt(64, *limit)) == staysIfTrue;
  };
  // The test first fails within a round or two of the limit.
  int64_t round = std::max<int64_t>((*limit - *first) / *step - 2, 0);
  for (int64_t end = round + 4; round < end && passes(round);)
    ++round;
  if (passes(round) || !passes(0))
    return std::nullopt;
  bool isBehindTest = cycle.exiting != cycle.latch && user != cycle.header;
  return Counter{counter, *first, *first + (round - isBehindTest) * *step};
}

} // namespace

SmallVector<Counter, 2> countersAround(Operation *op, Constants &constants,
                                       Order &order) {
  constexpr unsigned kMostDominators = 16;
  SmallVector<Counter, 2> counters;
  while (auto loop = dyn_cast<LoopLikeOpInterface>(op->getParentOp())) {
    std::optional<Counter> counter = counterOf(loop, constants);
    if (!counter)
      return counters;
    counters.push_back(*counter);
    op = loop;
  }
  Block *user = op->getBlock();
  if (user->isEntryBlock())
    return counters;
  auto *node = order.dominance.getNode(user);
  for (unsigned steps = 0; node && steps < kMostDominators;
       node = node->getIDom(), ++steps) {
    Block *header = node->getBlock();
    std::optional<Cycle> cycle = header->getNumArguments()
                                     ? Cycle::at(header, order.dominance)
                                     : std::nullopt;
    if (!cycle || !cycle->blocks.contains(user))
      continue;
    std::optional<Counter> counter =
        order.dominance.dominates(user, cycle->latch)
            ? counterOf(*cycle, user, constants)
            : std::nullopt;
    if (!counter)
      break;
    counters.push_back(*counter);
    user = header;
  }
  return counters;
}

} // namespace llvmlsp
