#include "Rules/Pointer/Reaches.h"

#include "Analysis/Conditions.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

namespace llvmlsp {

using namespace mlir;

Reaches::Reaches(MemoryModel &memory, const Source &source)
    : memory(memory), source(source) {
  for (unsigned index = 0; index < memory.function.getNumArguments(); ++index)
    hasNoalias |= memory.function.getArgAttr(index, "llvm.noalias") != nullptr;
}

Certainty Reaches::certaintyOf(Block *block, Value argument) {
  Order &order = memory.order;
  if (order.alwaysRuns(block))
    return Certainty::Always;
  if (block->isEntryBlock() && isa<LoopLikeOpInterface>(block->getParentOp()))
    return std::min(Certainty::ForLargeCounts,
                    certaintyOf(block->getParentOp()->getBlock(), argument));
  ArrayRef<ZeroTests::Test> tests = memory.zeroTests.of(argument);
  if (tests.empty() && !hasNoalias)
    return Certainty::Unknown;
  auto [entry, isNew] = certainties.try_emplace({block, argument});
  if (!isNew)
    return entry->second;
  auto testsForNull = [&](Operation *branch) {
    return llvm::any_of(tests, [&](ZeroTests::Test test) {
      return test.branch == branch &&
             !order.dominance.dominates(test.ifZero, block);
    });
  };
  if (!tests.empty() && order.runsGiven(block, testsForNull))
    entry->second = Certainty::UnlessNull;
  else if (hasNoalias && order.runsGiven(block, comparesCounts))
    entry->second = Certainty::ForLargeCounts;
  return entry->second;
}

uint32_t Reaches::numberOfIndices(const Place &place) {
  if (!hasNoalias || !place.displacement || place.offset())
    return 0;
  SmallVector<std::pair<const void *, int64_t>, 1> terms;
  for (auto [index, scale] : place.displacement->terms) {
    // Unoptimised code loads and extends an index anew for each access.
    terms.emplace_back(memory.loops.unextended(index).getAsOpaquePointer(),
                       scale);
  }
  return indices.try_emplace(terms, indices.size() + 1).first->second;
}

bool Reaches::scaleByArgument(Reach &reach, const Place &place, Operation *op,
                              Value pointer) {
  Loops &loops = memory.loops;
  auto numberOfArgument = [&](Value value) {
    auto argument = dyn_cast<BlockArgument>(value);
    return argument && argument.getOwner() == &memory.function.front() &&
                   argument.getType().isIntOrIndex()
               ? argument.getArgNumber()
               : kNoIndex;
  };
  if (place.displacement->terms.size() != 1)
    return false;
  auto [index, scale] = place.displacement->terms.front();
  if (!llvm::isInt<24>(scale))
    return false;
  reach.indices = 0;
  reach.term = {numberOfArgument(loops.unextended(index)), scale};
  reach.touch.offset = {place.displacement->fixed};
  if (reach.term.argument == kNoIndex) {
    std::optional<BoundedLoop> loop = loops.boundedLoopAround(op);
    std::optional<int64_t> step =
        loop ? loops.stepOf(index, loop->header) : std::nullopt;
    // The term of a pointer counts iterations.
    if (step && isPointer(index.getType()))
      step = 1;
    if (!step || !llvm::isInt<8>(*step))
      return false;
    Block *header = loop->header;
    Evaluator first(memory, Iteration{header, 0});
    reach.term = {numberOfArgument(loop->bound), scale * *step,
                  loop->boundForOnce};
    reach.touch.offset = place.bytesIn(first) +
                         ByteOffset{-reach.term.stride * reach.term.least};
    reach.certainty = certaintyOf(
        header->isEntryBlock() ? loops.opOf(header)->getBlock() : header,
        pointer);
    reach.loop = source.nameRange(loops.opOf(header));
  }
  // Any other call that may not return could be a check of the argument.
  return reach.term.argument != kNoIndex && reach.touch.offset.exact() &&
         reach.certainty >= Certainty::UnlessNull &&
         llvm::all_of(memory.safeguards.exits(),
                      [&](Operation *exit) { return exit == op; });
}

SmallVector<Reach, 1> Reaches::of(const Trace::Use &use, Value argument) {
  std::optional<Place> place =
      use.pointer ? memory.places.exactly(use.pointer) : std::nullopt;
  if (!place || place->object->pointer != argument)
    return {{}};
  Reach reach = {.certainty = certaintyOf(use.op->getBlock(), argument)};
  if (reach.certainty == Certainty::Unknown &&
      (!place->displacement || place->offset()))
    return {{}};
  for (const Access &access : memory.accessesOf(use.op))
    // Any other access may touch nothing, because of a mask, a guard or a
    // length.
    if (access.pointer() == use.pointer &&
        (access.touch.size > 0 || access.touch.limit > 0 || access.frees())) {
      reach.touch = access.touch;
      // `realloc` copies the bytes, which tells it from a certain release.
      if (access.frees() && use.op->getNumResults() > 0)
        reach.touch.effects |= effect::kReads;
      reach.touch.needsValue =
          access.reads() && access.needsValue(/*mayHaveGaps=*/true);
    }
  reach.touch.offset = place->bytesIn(memory.constants);
  reach.indices = numberOfIndices(*place);
  SmallVector<Reach, 1> all = {reach.certainty == Certainty::Unknown ? Reach()
                                                                     : reach};
  if (!place->displacement || place->offset())
    return all;

  if (Reach scaled = reach; scaleByArgument(scaled, *place, use.op, argument))
    all.push_back(scaled);
  for (const LoopExtreme &extreme : memory.loops.extremesAround(use.op)) {
    if (!memory.loops.isCounted(extreme.back()) ||
        llvm::any_of(extreme, [&](Iteration iteration) {
          return iteration.number > 0 &&
                 memory.safeguards.mayCutShort(iteration.header);
        }))
      continue;
    Evaluator evaluator(memory, extreme);
    Operation *loop = memory.loops.opOf(extreme.back().header);
    Block *header = extreme.back().header;
    reach.touch.offset = place->bytesIn(evaluator);
    reach.certainty = certaintyOf(
        header->isEntryBlock() ? loop->getBlock() : header, argument);
    reach.indices = 0;
    reach.loop = source.nameRange(loop);
    if (reach.touch.offset.exact() && reach.certainty >= Certainty::UnlessNull)
      all.push_back(reach);
  }
  return all;
}

} // namespace llvmlsp
