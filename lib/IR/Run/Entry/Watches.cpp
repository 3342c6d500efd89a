#include "Run/Entry/Watches.h"

#include "Parse/Errors.h"
#include "Translate/ReadyModule.h"
#include "Translate/Translation.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

namespace llvmlsp::run {

using namespace mlir;

const llvm::Value &pointBefore(const llvm::Instruction &instruction) {
  if (const llvm::Instruction *previous = instruction.getPrevNode())
    return *previous;
  return *instruction.getParent();
}

namespace {

/// Returns the written op that an instruction was made for, or null.
Operation *writtenOpOf(const llvm::Instruction &instruction,
                       const Translation &translation) {
  Operation *op = translation.sourceMap.opOf(instruction);
  return op ? translation.lowered.originOf(op) : nullptr;
}

bool isConstant(Operation *op) { return op->hasTrait<OpTrait::ConstantLike>(); }

/// Whether the lowered type holds the written one's numbers as they are.
bool readsAlike(Type written, Type lowered) {
  if (!getElementTypeOrSelf(written).isIndex())
    return written == lowered;
  Type integer = getElementTypeOrSelf(lowered);
  auto vector = dyn_cast<VectorType>(written);
  return integer.isInteger() &&
         lowered == (vector ? vector.clone(integer) : Type(integer)) &&
         (vector || written.isIndex());
}

class WatchFinder {
public:
  explicit WatchFinder(const ReadyModule &ready);

  void addResult(Range name, Operation *written);
  void addArgument(Range name, BlockArgument written);

  std::vector<Watch> watches;

private:
  void findOutlets();
  void addOutlet(Operation *written, Value value);
  void addResultOfLoop(Range name, LoopLikeOpInterface written);
  void addResultOfChoice(Range name, Operation *written);
  const llvm::PHINode *phiOf(Value value) const {
    return dyn_cast_or_null<llvm::PHINode>(
        translation.sourceMap.valueOf(value));
  }
  const llvm::Value *pointOf(Operation *op) const;
  const llvm::Value *startOfRound(Block &written,
                                  const llvm::PHINode &phi) const;

  const Translation &translation;
  const Lowered &lowered;
  /// For the translated ops that stand directly in a function, the first
  /// instruction of each or else of the ops after it.
  DenseMap<Operation *, const llvm::Instruction *> starts;
  /// For a written op, the one value of its result's type that leaves what it
  /// was lowered to. Null if several do, as after unrolling, or if a pass has
  /// mixed it with others.
  DenseMap<Operation *, Value> outlets;
};

WatchFinder::WatchFinder(const ReadyModule &ready)
    : translation(ready.translation), lowered(translation.lowered) {
  for (const llvm::Function &function : ready.module)
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (Operation *op = translation.sourceMap.opOf(instruction);
          op && op->getNumRegions() == 0 &&
          isa<FunctionOpInterface>(op->getParentOp()))
        starts.try_emplace(op, &instruction);
  lowered.module()->walk([&](Block *block) {
    const llvm::Instruction *next = nullptr;
    for (Operation &op : llvm::reverse(*block))
      next = op.getNumRegions() > 0
                 ? nullptr
                 : starts.try_emplace(&op, next).first->second;
  });
  if (lowered.isCopy())
    findOutlets();
}

void WatchFinder::addOutlet(Operation *written, Value value) {
  if (written->getNumResults() == 1 &&
      readsAlike(written->getResult(0).getType(), value.getType()))
    if (auto [outlet, isFirst] = outlets.try_emplace(written, value); !isFirst)
      outlet->second = nullptr;
}

void WatchFinder::findOutlets() {
  lowered.module()->walk([&](Block *block) {
    for (BlockArgument argument : block->getArguments())
      if (Operation *origin = isa<OpaqueLoc>(argument.getLoc())
                                  ? taggedOp(argument.getLoc())
                                  : nullptr)
        addOutlet(origin, argument);
  });
  lowered.module()->walk([&](Operation *op) {
    Operation *origin = lowered.originOf(op);
    // One constant serves many ops, whichever it was made for.
    if (!origin || isConstant(op))
      return;
    if (!isa<OpaqueLoc>(op->getLoc()))
      outlets[origin] = nullptr;
    for (Value result : op->getResults())
      if (result.use_empty() ||
          llvm::any_of(result.getUsers(), [&](Operation *user) {
            return lowered.originOf(user) != origin;
          }))
        addOutlet(origin, result);
  });
}

/// For a translated op that has become no instruction. It may return null.
const llvm::Value *WatchFinder::pointOf(Operation *op) const {
  const llvm::Instruction *next = starts.lookup(op);
  return next ? &pointBefore(*next) : nullptr;
}

/// A loop gives what it carries when its header leaves it.
void WatchFinder::addResultOfLoop(Range name, LoopLikeOpInterface written) {
  if (written.getRegionIterArgs().size() != 1)
    return;
  BlockArgument carried = written.getRegionIterArgs().front();
  Value value = lowered.counterpartOf(carried);
  const llvm::PHINode *phi = phiOf(value);
  if (!phi || !readsAlike(carried.getType(), value.getType()))
    return;
  const auto *branch =
      dyn_cast<llvm::BranchInst>(phi->getParent()->getTerminator());
  const llvm::Value *round = startOfRound(*carried.getOwner(), *phi);
  if (!branch || !branch->isConditional() || !round)
    return;
  const auto *start = dyn_cast<llvm::Instruction>(round);
  if (const llvm::BasicBlock *exit = branch->getSuccessor(1);
      (start ? start->getParent() : round) == branch->getSuccessor(0) &&
      exit->getSinglePredecessor())
    watches.push_back({name, phi, exit});
}

/// The branches of such as `scf.if` meet at a phi.
void WatchFinder::addResultOfChoice(Range name, Operation *written) {
  if (const llvm::PHINode *phi = phiOf(outlets.lookup(written)))
    watches.push_back({name, phi, phi});
}

void WatchFinder::addResult(Range name, Operation *written) {
  if (auto loop = dyn_cast<LoopLikeOpInterface>(written)) {
    if (written->getNumRegions() == 1)
      addResultOfLoop(name, loop);
    return;
  }
  if (written->getNumRegions() > 1)
    return addResultOfChoice(name, written);
  Value value = lowered.counterpartOf(written->getResult(0));
  if (!value || isConstant(written) || written->getNumRegions() > 0 ||
      (lowered.isCopy() && outlets.lookup(written) != value) ||
      !readsAlike(written->getResult(0).getType(), value.getType()))
    return;
  const llvm::Value *source = translation.sourceMap.valueOf(value);
  const auto *instruction = dyn_cast_or_null<llvm::Instruction>(source);
  // The translator folds some ops to a constant, or to an operand.
  const llvm::Value *point =
      instruction &&
              translation.sourceMap.opOf(*instruction) == value.getDefiningOp()
          ? source
          : pointOf(value.getDefiningOp());
  if (source && point)
    watches.push_back({name, source, point});
}

/// The phi of a lowered loop is set once more than the loop's body runs. It may
/// return null.
const llvm::Value *WatchFinder::startOfRound(Block &written,
                                             const llvm::PHINode &phi) const {
  const llvm::BasicBlock *header = phi.getParent();
  SmallVector<const llvm::BasicBlock *> blocks = {header};
  for (const llvm::BasicBlock *next : llvm::successors(header))
    if (next->getSinglePredecessor())
      blocks.push_back(next);
  for (const llvm::BasicBlock *block : blocks)
    for (const llvm::Instruction &instruction : *block)
      if (Operation *op = writtenOpOf(instruction, translation);
          op && op->getBlock() == &written)
        return &pointBefore(instruction);
  return nullptr;
}

void WatchFinder::addArgument(Range name, BlockArgument written) {
  Value value = lowered.counterpartOf(written);
  if (!value || !readsAlike(written.getType(), value.getType()))
    return;
  const llvm::Value *source = translation.sourceMap.valueOf(value);
  if (!isa_and_present<llvm::Argument, llvm::PHINode>(source))
    return;
  Block &block = *written.getOwner();
  if (isa<FunctionOpInterface>(block.getParentOp()))
    watches.push_back({name, source, source});
  else if (const auto *phi = dyn_cast<llvm::PHINode>(source))
    if (const llvm::Value *point = startOfRound(block, *phi))
      watches.push_back({name, source, point});
}

class IdleOpFinder {
public:
  IdleOpFinder(const ReadyModule &ready,
               function_ref<bool(const llvm::Value &)> wasPassed);

  std::vector<Range> found;

private:
  void searchWithin(Operation *holder);
  void search(Block &block);

  const ParsedSlice &parsed;
  /// Whether any instruction of a written op, or of one within it, has started.
  /// An op that has none is absent.
  DenseMap<Operation *, bool> hasStarted;
};

IdleOpFinder::IdleOpFinder(const ReadyModule &ready,
                           function_ref<bool(const llvm::Value &)> wasPassed)
    : parsed(ready.parsed) {
  for (const llvm::Function &function : ready.module)
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      for (Operation *op = writtenOpOf(instruction, ready.translation); op;
           op = op->getParentOp())
        hasStarted[op] |= wasPassed(pointBefore(instruction));
  parsed.root()->walk([&](FunctionOpInterface function) {
    if (hasStarted.lookup(function))
      searchWithin(function);
  });
}

void IdleOpFinder::searchWithin(Operation *holder) {
  for (Region &region : holder->getRegions())
    for (Block &block : region)
      search(block);
}

/// An op without instructions shares the fate of the next that has some, and at
/// a block's end that of the last.
void IdleOpFinder::search(Block &block) {
  SmallVector<Operation *> undecided;
  bool isIdle = false;
  auto decide = [&] {
    for (Operation *op : std::exchange(undecided, {}))
      if (isIdle && parsed.isWritten(op))
        found.push_back(parsed.fullRange(op));
  };
  for (Operation &op : block) {
    auto own = hasStarted.find(&op);
    // Not all of its instructions are known, so it may have started.
    if (isUntraced(&op) && !isIdle) {
      undecided.clear();
      searchWithin(&op);
      continue;
    }
    undecided.push_back(&op);
    if (own == hasStarted.end())
      continue;
    isIdle = !own->second;
    decide();
    if (!isIdle)
      searchWithin(&op);
  }
  decide();
}

} // namespace

std::vector<Watch> findWatches(const ReadyModule &ready) {
  const ParsedSlice &parsed = ready.parsed;
  WatchFinder finder(ready);
  for (const AsmParserState *state : parsed.states()) {
    for (const auto &op : state->getOpDefs())
      if (op.op->getNumResults() == 1 && !op.resultGroups.empty())
        finder.addResult(parsed.toRange(op.resultGroups[0].definition.loc),
                         op.op);
    for (const auto &block : state->getBlockDefs())
      for (auto [definition, argument] :
           llvm::zip(block.arguments, block.block->getArguments()))
        if (definition.loc.isValid())
          finder.addArgument(parsed.toRange(definition.loc), argument);
  }
  return std::move(finder.watches);
}

std::vector<Range>
findOpsNotRun(const ReadyModule &ready,
              function_ref<bool(const llvm::Value &)> wasPassed) {
  return IdleOpFinder(ready, wasPassed).found;
}

} // namespace llvmlsp::run
