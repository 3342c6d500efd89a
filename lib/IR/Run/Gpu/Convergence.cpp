#include "Run/Gpu/Convergence.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/CycleInfo.h"

namespace llvmlsp::run {

using namespace llvm;

const Convergence::Rank &Convergence::rankOf(const BasicBlock &block) {
  if (auto known = ranks.find(&block); known != ranks.end())
    return known->second;
  auto &function = const_cast<Function &>(*block.getParent());
  CycleInfo cycles;
  cycles.compute(function);
  ReversePostOrderTraversal<Function *> blocks(&function);
  DenseMap<const BasicBlock *, unsigned> numbers;
  for (auto [number, each] : enumerate(blocks))
    numbers[each] = number;
  for (const BasicBlock *each : blocks) {
    Rank rank = {numbers[each]};
    for (const Cycle *cycle = cycles.getCycle(each); cycle;
         cycle = cycle->getParentCycle())
      rank.insert(rank.begin(), numbers[cycle->getHeader()]);
    ranks[each] = std::move(rank);
  }
  return ranks[&block];
}

Convergence::Rank Convergence::rankOf(const Step &step) {
  const auto &call = *cast<CallBase>(step.site->instruction);
  Rank rank = rankOf(*call.getParent());
  // The next iteration comes after all of this one.
  if (call.getCalledOperand()->getName() == kNextRound)
    rank.back() = std::numeric_limits<unsigned>::max();
  return rank;
}

std::strong_ordering Convergence::compare(const CallStack &one,
                                          const CallStack &other) {
  for (auto [own, theirs] : zip(one.frames, other.frames)) {
    if (own.step == theirs.step)
      continue;
    // An indirect call may have taken them to different functions.
    if (&own.plan->callee != &theirs.plan->callee)
      return own.plan->callee.getName().compare(
                 theirs.plan->callee.getName()) <=> 0;
    Rank rank = rankOf(*own.step), theirRank = rankOf(*theirs.step);
    if (rank != theirRank)
      return rank < theirRank ? std::strong_ordering::less
                              : std::strong_ordering::greater;
    return own.step <=> theirs.step;
  }
  return one.frames.size() <=> other.frames.size();
}

} // namespace llvmlsp::run
