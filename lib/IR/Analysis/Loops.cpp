#include "Analysis/Loops.h"

#include "Analysis/Conditions.h"
#include "Analysis/MemoryModel.h"

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Larger counts and steps could overflow our own arithmetic.
bool isModest(std::optional<int64_t> number) {
  return number && llvm::isInt<32>(*number);
}

/// Returns the structured loop whose body `block` starts, or null.
LoopLikeOpInterface loopOpOf(Block *block) {
  return block->isEntryBlock()
             ? dyn_cast<LoopLikeOpInterface>(block->getParentOp())
             : nullptr;
}

/// Returns how many steps take `first` out of `range`, if they do not leap back
/// into it.
std::optional<int64_t> stepsOutOf(const llvm::ConstantRange &range,
                                  const APInt &first, int64_t step) {
  if (!range.contains(first))
    return 0;
  APInt room =
      step > 0 ? range.getUpper() - first - 1 : first - range.getLower();
  if (range.isFullSet() || step == 0 || !room.isIntN(62))
    return std::nullopt;
  auto steps = static_cast<int64_t>(room.getZExtValue()) / std::abs(step) + 1;
  return range.contains(
             first + APInt(64, steps * step).sextOrTrunc(first.getBitWidth()))
             ? std::nullopt
             : std::optional(steps);
}

} // namespace

CFGLoop *Loops::loopOf(Block *block) {
  if (block->isEntryBlock())
    return nullptr;
  std::unique_ptr<CFGLoopInfo> &info = infos[block->getParent()];
  if (!info)
    info = std::make_unique<CFGLoopInfo>(
        model.order.dominance.getDomTree(block->getParent()));
  return info->getLoopFor(block);
}

Loops::Sum Loops::sumOf(Value value) {
  Sum sum = {value};
  for (size_t steps = 0; steps < kMostMerges; ++steps) {
    ValuePart origin = model.contents.originOf({sum.base});
    if (!origin.path.empty())
      break;
    sum.base = origin.value;
    Operation *op = sum.base.getDefiningOp();
    std::optional<int64_t> step;
    if (auto gep = dyn_cast_if_present<LLVM::GEPOp>(op))
      step = model.facts.layout.offsetOf(gep);
    else if (isa_and_present<LLVM::AddOp, LLVM::SubOp>(op) ||
             (op && op->getName().getStringRef() == "arith.addi"))
      step = model.constants.of(op->getOperand(1));
    else if (isa_and_present<LLVM::SExtOp, LLVM::ZExtOp, LLVM::TruncOp>(op))
      step = 0;
    if (!isModest(step))
      break;
    sum = {op->getOperand(0),
           sum.offset + (isa<LLVM::SubOp>(op) ? -*step : *step),
           std::min(sum.width, widthOf(sum.base.getType()))};
  }
  return sum;
}

std::optional<Induction> Loops::inductionOf(Value value) {
  if (!isa<BlockArgument>(value))
    return std::nullopt;
  if (LoopLikeOpInterface loop = loopOpOf(model.contents.blockOf(value))) {
    std::optional<int64_t> lower = numberOf(loop.getSingleLowerBound(),
                                            model.constants),
                           step =
                               numberOf(loop.getSingleStep(), model.constants);
    return loop.getSingleInductionVar() == value && lower && isModest(step)
               ? std::optional(Induction{{}, *lower, *step})
               : std::nullopt;
  }
  Value start;
  std::optional<int64_t> step;
  for (const Incoming &source : model.contents.incomingOf({value})) {
    if (!source.part.path.empty())
      return std::nullopt;
    if (!source.cycle) {
      if (std::exchange(start, source.part.value))
        return std::nullopt;
      continue;
    }
    Sum next = sumOf(source.part.value);
    if (next.base != value || next.width < widthOf(value.getType()) ||
        step.value_or(next.offset) != next.offset)
      return std::nullopt;
    step = next.offset;
  }
  return start && isModest(step) ? std::optional(Induction{start, 0, *step})
                                 : std::nullopt;
}

/// An exception is not an exit that the loop's author has counted on.
Block *Loops::onlyExitOf(CFGLoop &loop) {
  SmallVector<Block *> exits;
  loop.getExitingBlocks(exits);
  llvm::erase_if(exits, [&](Block *block) {
    auto invoke = dyn_cast<LLVM::InvokeOp>(block->back());
    return invoke && loop.contains(invoke.getNormalDest());
  });
  return exits.size() == 1 ? exits.front() : nullptr;
}

std::optional<int64_t> Loops::countIterations(CFGLoop &loop) {
  Block *header = loop.getHeader(), *exit = onlyExitOf(loop);
  Value condition = exit ? conditionOf(&exit->back()) : Value();
  std::optional<IntegerComparison> test =
      condition ? IntegerComparison::of(condition.getDefiningOp())
                : std::nullopt;
  if (!test || loopOf(exit) != &loop || !loopsAround(exit).front().runsEachTime)
    return std::nullopt;
  if (!loop.contains(exit->getSuccessor(0)))
    test->predicate = llvm::CmpInst::getInversePredicate(test->predicate);
  auto inductionIn = [&](Value tested) {
    Value base = sumOf(tested).base;
    return model.contents.blockOf(base) == header ? inductionOf(base)
                                                  : std::nullopt;
  };
  if (!inductionIn(test->left))
    test = {llvm::CmpInst::getSwappedPredicate(test->predicate), test->right,
            test->left};
  std::optional<Induction> induction = inductionIn(test->left);
  if (!induction)
    return std::nullopt;

  // Pointers into one object compare as their offsets do.
  std::optional<Place> end;
  if (isPointer(test->right.getType())) {
    end = model.places.exactly(test->right);
    test->predicate = llvm::ICmpInst::getSignedPredicate(test->predicate);
  }
  auto testedIn = [&](int64_t iteration) -> std::optional<int64_t> {
    Evaluator evaluator(model, Iteration{header, iteration});
    if (!end)
      return evaluator.of(test->left);
    std::optional<Place> place = model.places.exactly(test->left);
    return place && place->object == end->object ? place->offsetIn(evaluator)
                                                 : std::nullopt;
  };
  std::optional<int64_t> limit = end ? end->offset()
                                     : model.constants.of(test->right),
                         first = limit ? testedIn(0) : limit;
  if (!isModest(first))
    return std::nullopt;
  auto widen = [&](int64_t number) {
    return APInt(64, number).sextOrTrunc(widthOf(test->left.getType()));
  };
  std::optional<int64_t> last = stepsOutOf(
      llvm::ConstantRange::makeExactICmpRegion(test->predicate, widen(*limit)),
      widen(*first), induction->step);
  // The two differ if the counter wraps before it is extended.
  return isModest(last) && testedIn(*last) == *first + *last * induction->step
             ? last
             : std::nullopt;
}

std::optional<int64_t> Loops::lastIterationOf(Block *header) {
  if (auto [entry, isNew] = lastIterations.try_emplace(header); !isNew)
    return entry->second;
  std::optional<int64_t> last;
  if (LoopLikeOpInterface loop = loopOpOf(header)) {
    std::optional<int64_t> lower = numberOf(loop.getSingleLowerBound(),
                                            model.constants),
                           upper = numberOf(loop.getSingleUpperBound(),
                                            model.constants),
                           step =
                               numberOf(loop.getSingleStep(), model.constants);
    if (lower >= 0 && upper > lower && step > 0 && isModest(upper))
      last = (*upper - 1 - *lower) / *step;
  } else {
    last = countIterations(*loopOf(header));
  }
  return lastIterations[header] = last;
}

SmallVector<Loops::Around, 2> Loops::loopsAround(Block *block) {
  DominanceInfo &dominance = model.order.dominance;
  SmallVector<Around, 2> loops;
  for (bool isCertain = true;; block = block->getParentOp()->getBlock()) {
    for (CFGLoop *loop = loopOf(block); loop; loop = loop->getParentLoop()) {
      SmallVector<Block *, 2> latches;
      loop->getLoopLatches(latches);
      Block *exit = onlyExitOf(*loop);
      isCertain &= llvm::all_of(latches, [&](Block *latch) {
        return dominance.dominates(block, latch);
      });
      loops.push_back({loop->getHeader(), isCertain,
                       exit && !dominance.dominates(block, exit)});
      block = loop->getHeader();
    }
    if (block->getParentOp() == model.function)
      return loops;
    Block *entry = &block->getParent()->front();
    isCertain &= block == entry && loopOpOf(entry);
    if (loopOpOf(entry))
      loops.push_back({entry, isCertain, false});
  }
}

SmallVector<LoopExtreme, 2> Loops::extremesAround(Operation *op) {
  constexpr size_t kMostLoops = 3;
  SmallVector<LoopExtreme, 2> extremes;
  for (auto [depth, loop] : llvm::enumerate(loopsAround(op->getBlock()))) {
    std::optional<int64_t> last =
        loop.runsEachTime ? lastIterationOf(loop.header) : std::nullopt;
    if (last)
      *last -= loop.isBehindExit;
    if (last < 0 && last)
      return {};
    if (!loop.runsEachTime || depth == kMostLoops)
      break;
    if (extremes.empty())
      extremes.emplace_back();
    for (size_t index = 0, count = extremes.size(); index < count; ++index) {
      if (last > 0) {
        extremes.push_back(extremes[index]);
        extremes.back().push_back({loop.header, *last});
      }
      extremes[index].push_back({loop.header, 0});
    }
    // In some iterations of an outer loop, this one may not run at all.
    if (!last)
      break;
  }
  return extremes;
}

std::optional<int64_t> Loops::mostRunsOf(Operation *op) {
  std::optional<int64_t> runs;
  for (auto [depth, loop] : llvm::enumerate(loopsAround(op->getBlock()))) {
    std::optional<int64_t> count = lastIterationOf(loop.header);
    if (count && !loop.isBehindExit)
      ++*count;
    if (count == 0)
      return 0;
    if (depth == 0 || !count)
      runs = count;
    else if (runs)
      runs = llvm::checkedMul(*runs, *count);
  }
  return runs;
}

Value Loops::unextended(Value value) {
  for (;; value = value.getDefiningOp()->getOperand(0)) {
    ValuePart origin = model.contents.originOf({value});
    value = origin.path.empty() ? origin.value : value;
    if (!isa_and_present<LLVM::SExtOp, LLVM::ZExtOp>(value.getDefiningOp()))
      return value;
  }
}

std::optional<int64_t> Loops::stepOf(Value value, Block *header) {
  Sum sum = sumOf(value);
  std::optional<Induction> induction =
      model.contents.blockOf(sum.base) == header ? inductionOf(sum.base)
                                                 : std::nullopt;
  // A counter of fewer than 32 bits may wrap.
  return induction && std::min(sum.width, widthOf(sum.base.getType())) >= 32
             ? std::optional(induction->step)
             : std::nullopt;
}

std::optional<BoundedLoop> Loops::boundedLoopAround(Operation *op) {
  SmallVector<Around, 2> loops = loopsAround(op->getBlock());
  if (loops.empty() || !loops.front().runsEachTime)
    return std::nullopt;
  Block *header = loops.front().header;
  Value counter, bound;
  bool includesBound = false;
  if (LoopLikeOpInterface loop = loopOpOf(header)) {
    counter = loop.getSingleInductionVar().value_or(Value());
    bound = dyn_cast_if_present<Value>(
        loop.getSingleUpperBound().value_or(OpFoldResult()));
  } else if (CFGLoop &cycle = *loopOf(header);
             onlyExitOf(cycle) == header && loops.front().isBehindExit &&
             cycle.contains(header->getSuccessor(0))) {
    Value condition = conditionOf(&header->back());
    std::optional<IntegerComparison> test =
        condition ? IntegerComparison::of(condition.getDefiningOp())
                  : std::nullopt;
    if (!test || !(llvm::ICmpInst::isLT(test->predicate) ||
                   llvm::ICmpInst::isLE(test->predicate)))
      return std::nullopt;
    counter = test->left;
    bound = test->right;
    includesBound = llvm::ICmpInst::isLE(test->predicate);
  }
  if (!counter || !bound || stepOf(counter, header) != 1)
    return std::nullopt;
  std::optional<int64_t> first =
      Evaluator(model, Iteration{header, 0}).of(counter);
  if (first < 0 || !isModest(first))
    return std::nullopt;
  return BoundedLoop{header, unextended(bound), *first + !includesBound};
}

bool Loops::contains(Block *header, Block *block) {
  block = header->getParent()->findAncestorBlockInRegion(*block);
  return block && (header->isEntryBlock() || loopOf(header)->contains(block));
}

Operation *Loops::opOf(Block *header) {
  if (header->isEntryBlock())
    return header->getParentOp();
  Block *exit = onlyExitOf(*loopOf(header));
  return &(exit ? exit : header)->back();
}

} // namespace llvmlsp
