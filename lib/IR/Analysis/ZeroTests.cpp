#include "Analysis/ZeroTests.h"

#include "Analysis/Conditions.h"
#include "Analysis/MemoryModel.h"

namespace llvmlsp {

using namespace mlir;

void ZeroTests::note(Operation *op) {
  Value condition = op->getNumSuccessors() + op->getNumRegions() == 2
                        ? conditionOf(op)
                        : Value();
  std::optional<IntegerComparison> test =
      condition ? IntegerComparison::of(condition.getDefiningOp())
                : std::nullopt;
  if (!test || !llvm::CmpInst::isEquality(test->predicate))
    return;
  if (model.constants.of(test->right) != 0)
    std::swap(test->left, test->right);
  unsigned way = test->predicate == llvm::CmpInst::ICMP_NE;
  if (model.constants.of(test->right) != 0 ||
      (op->getNumRegions() > 0 && op->getRegion(way).empty()))
    return;
  if (ValuePart origin = model.contents.originOf({test->left});
      origin.path.empty())
    tests[origin.value].push_back({op, op->getNumRegions() > 0
                                           ? &op->getRegion(way).front()
                                           : op->getSuccessor(way)});
}

ArrayRef<ZeroTests::Test> ZeroTests::of(Value origin) const {
  auto found = tests.find(origin);
  return found == tests.end() ? ArrayRef<Test>() : found->second;
}

Operation *ZeroTests::showingZero(Value origin, Operation *op) const {
  for (auto [branch, ifZero] : of(origin))
    if ((ifZero->isEntryBlock() || ifZero->getSinglePredecessor()) &&
        model.order.dominance.dominates(ifZero, op->getBlock()))
      return branch;
  return nullptr;
}

} // namespace llvmlsp
