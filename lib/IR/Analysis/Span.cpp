#include "Analysis/Span.h"

namespace llvmlsp {

using namespace mlir;

Span::Span(Region &region, ArrayRef<Operation *> begins,
           ArrayRef<Operation *> ends)
    : region(region) {
  // Of a beginning and an end within one op, the beginning counts.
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
  while (!pending.empty())
    for (Block *next : pending.pop_back_val()->getSuccessors())
      if (entered.insert(next).second && !bounds.contains(next))
        pending.push_back(next);
}

bool Span::mayHold(Operation *op) const {
  op = region.findAncestorOpInRegion(*op);
  if (auto list = bounds.find(op->getBlock()); list != bounds.end())
    for (Bound bound : llvm::reverse(list->second))
      if (bound.op != op && bound.op->isBeforeInBlock(op))
        return bound.begins;
  return entered.contains(op->getBlock());
}

} // namespace llvmlsp
