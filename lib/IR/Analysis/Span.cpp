#include "Analysis/Span.h"

namespace llvmlsp {

using namespace mlir;

Span::Span(Region &region, ArrayRef<Operation *> begins,
           ArrayRef<Operation *> ends, Block *start,
           function_ref<bool(Block *, Block *)> isOpen)
    : region(region) {
  // If one op holds both a beginning and an end, the beginning counts.
  for (auto [ops, isBeginning] :
       {std::pair(ends, false), std::pair(begins, true)})
    for (Operation *op : ops)
      if (Operation *outer = region.findAncestorOpInRegion(*op))
        bounds[outer->getBlock()].push_back({outer, isBeginning});

  SmallVector<Block *> pending;
  for (auto &[block, list] : bounds) {
    llvm::stable_sort(list, [](Bound a, Bound b) {
      return a.op != b.op && a.op->isBeforeInBlock(b.op);
    });
    if (list.back().begins)
      pending.push_back(block);
  }
  if (start && entered.insert(start).second && !bounds.contains(start))
    pending.push_back(start);
  while (!pending.empty()) {
    Block *block = pending.pop_back_val();
    for (Block *next : block->getSuccessors())
      if ((!isOpen || isOpen(block, next)) && entered.insert(next).second &&
          !bounds.contains(next))
        pending.push_back(next);
  }
}

bool Span::mayHold(Operation *op) const {
  op = region.findAncestorOpInRegion(*op);
  if (auto list = bounds.find(op->getBlock()); list != bounds.end()) {
    const Bound *after = llvm::partition_point(list->second, [&](Bound bound) {
      return bound.op != op && bound.op->isBeforeInBlock(op);
    });
    if (after != list->second.begin())
      return std::prev(after)->begins;
  }
  return entered.contains(op->getBlock());
}

} // namespace llvmlsp
