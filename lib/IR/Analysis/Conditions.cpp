#include "Analysis/Conditions.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;

std::optional<IntegerComparison> IntegerComparison::of(Operation *op) {
  // The two dialects number their predicates alike.
  using enum llvm::CmpInst::Predicate;
  constexpr llvm::CmpInst::Predicate kPredicates[] = {
      ICMP_EQ,  ICMP_NE,  ICMP_SLT, ICMP_SLE, ICMP_SGT,
      ICMP_SGE, ICMP_ULT, ICMP_ULE, ICMP_UGT, ICMP_UGE};
  auto own = dyn_cast_if_present<LLVM::ICmpOp>(op);
  if (!op || !(own || op->getName().getStringRef() == "arith.cmpi") ||
      !op->getResult(0).getType().isInteger(1))
    return std::nullopt;
  uint64_t number = own ? llvm::to_underlying(own.getPredicate())
                        : op->getAttrOfType<IntegerAttr>("predicate").getInt();
  return IntegerComparison{kPredicates[number], op->getOperand(0),
                           op->getOperand(1)};
}

Value conditionOf(Operation *branch) {
  if (auto own = dyn_cast<LLVM::CondBrOp>(branch))
    return own.getCondition();
  StringRef name = branch->getName().getStringRef();
  return name == "cf.cond_br" || name == "scf.if" ? branch->getOperand(0)
                                                  : Value();
}

Value selectorOf(Operation *branch) {
  StringRef name = branch->getName().getStringRef();
  return isa<LLVM::SwitchOp>(branch) || name == "cf.switch" ||
                 name == "scf.index_switch"
             ? branch->getOperand(0)
             : conditionOf(branch);
}

bool comparesCounts(Operation *branch) {
  Value condition = conditionOf(branch);
  std::optional<IntegerComparison> test =
      condition ? IntegerComparison::of(condition.getDefiningOp())
                : std::nullopt;
  return test && llvm::CmpInst::isRelational(test->predicate) &&
         test->left.getType().isIntOrIndex();
}

/// Returns the guard of a block that has one incoming edge, apart from back
/// edges.
static std::optional<Guard> guardOf(Block *block, DominanceInfo &dominance) {
  Operation *branch = block->isEntryBlock() ? block->getParentOp() : nullptr;
  unsigned way = block->getParent()->getRegionNumber();
  for (auto edge = block->pred_begin(); edge != block->pred_end(); ++edge) {
    if (dominance.dominates(block, *edge))
      continue;
    if (std::exchange(branch, &(*edge)->back()))
      return std::nullopt;
    way = edge.getSuccessorIndex();
  }
  if (Value condition = conditionOf(branch))
    return Guard{branch, condition, APInt(1, way == 0)};
  auto cases = dyn_cast<LLVM::SwitchOp>(branch);
  if (!cases || way == 0)
    return std::nullopt;
  return Guard{branch, cases.getValue(),
               cases.getCaseValues()->getValues<APInt>()[way - 1]};
}

SmallVector<Guard> guardsOf(Operation *op, DominanceInfo &dominance) {
  SmallVector<Guard> guards;
  for (; !isa<FunctionOpInterface>(op); op = op->getParentOp())
    for (Block *block = op->getBlock();;
         block = dominance.getNode(block)->getIDom()->getBlock()) {
      if (std::optional<Guard> guard = guardOf(block, dominance))
        guards.push_back(std::move(*guard));
      if (block->isEntryBlock())
        break;
    }
  std::ranges::reverse(guards);
  return guards;
}

} // namespace llvmlsp
