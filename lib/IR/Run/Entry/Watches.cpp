#include "Run/Entry/Watches.h"

#include "Parse/Errors.h"
#include "Translate/ReadyModule.h"
#include "Translate/Translation.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

namespace llvmlsp::run {

using namespace mlir;

namespace {

/// Returns the point that a run passes just before it starts `instruction`.
llvm::Value &pointBefore(llvm::Instruction &instruction) {
  if (llvm::Instruction *previous = instruction.getPrevNode())
    return *previous;
  return *instruction.getParent();
}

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
  llvm::PHINode *phiOf(Value value) const {
    return dyn_cast_or_null<llvm::PHINode>(
        translation.sourceMap.valueOf(value));
  }
  llvm::Value *pointOf(Operation *op) const;
  llvm::Value *startOfRound(Block &written, llvm::PHINode &phi) const;

  const Translation &translation;
  const Lowered &lowered;
  /// For the translated ops that stand directly in a function, the first
  /// instruction of each or else of the ops after it.
  DenseMap<Operation *, llvm::Instruction *> starts;
  /// For a written op, the one value of its result's type that is used outside
  /// the ops that it was lowered to. It is null if there are several, as after
  /// unrolling, or if a pass has mixed it with others.
  DenseMap<Operation *, Value> outlets;
};

WatchFinder::WatchFinder(const ReadyModule &ready)
    : translation(ready.translation), lowered(translation.lowered) {
  for (llvm::Function &function : ready.module)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (Operation *op = translation.sourceMap.opOf(instruction);
          op && op->getNumRegions() == 0 &&
          isa<FunctionOpInterface>(op->getParentOp()))
        starts.try_emplace(op, &instruction);
  lowered.module()->walk([&](Block *block) {
    llvm::Instruction *next = nullptr;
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

/// Returns the point for a translated op that has become no instruction, or
/// null.
llvm::Value *WatchFinder::pointOf(Operation *op) const {
  llvm::Instruction *next = starts.lookup(op);
  return next ? &pointBefore(*next) : nullptr;
}

/// A loop's result is its carried value at the time when its header exits the
/// loop.
void WatchFinder::addResultOfLoop(Range name, LoopLikeOpInterface written) {
  if (written.getRegionIterArgs().size() != 1)
    return;
  BlockArgument carried = written.getRegionIterArgs().front();
  Value value = lowered.counterpartOf(carried);
  llvm::PHINode *phi = phiOf(value);
  if (!phi || !readsAlike(carried.getType(), value.getType()))
    return;
  auto *branch = dyn_cast<llvm::BranchInst>(phi->getParent()->getTerminator());
  llvm::Value *round = startOfRound(*carried.getOwner(), *phi);
  if (!branch || !branch->isConditional() || !round)
    return;
  auto *start = dyn_cast<llvm::Instruction>(round);
  if (llvm::BasicBlock *exit = branch->getSuccessor(1);
      (start ? start->getParent() : round) == branch->getSuccessor(0) &&
      exit->getSinglePredecessor())
    watches.push_back({name, phi, exit});
}

/// The branches of an op such as `scf.if` meet at a phi.
void WatchFinder::addResultOfChoice(Range name, Operation *written) {
  if (llvm::PHINode *phi = phiOf(outlets.lookup(written)))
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
  llvm::Value *source = translation.sourceMap.valueOf(value);
  auto *instruction = dyn_cast_or_null<llvm::Instruction>(source);
  // The translator folds some ops to a constant, or to an operand.
  llvm::Value *point = instruction && translation.sourceMap.opOf(
                                          *instruction) == value.getDefiningOp()
                           ? source
                           : pointOf(value.getDefiningOp());
  if (source && point)
    watches.push_back({name, source, point});
}

/// The phi of a lowered loop is set once more than the loop's body runs. It may
/// return null.
llvm::Value *WatchFinder::startOfRound(Block &written,
                                       llvm::PHINode &phi) const {
  llvm::BasicBlock *header = phi.getParent();
  SmallVector<llvm::BasicBlock *> blocks = {header};
  for (llvm::BasicBlock *next : llvm::successors(header))
    if (next->getSinglePredecessor())
      blocks.push_back(next);
  for (llvm::BasicBlock *block : blocks)
    for (llvm::Instruction &instruction : *block)
      if (Operation *op = writtenOpOf(instruction, translation);
          op && op->getBlock() == &written)
        return &pointBefore(instruction);
  return nullptr;
}

void WatchFinder::addArgument(Range name, BlockArgument written) {
  Value value = lowered.counterpartOf(written);
  if (!value || !readsAlike(written.getType(), value.getType()))
    return;
  llvm::Value *source = translation.sourceMap.valueOf(value);
  if (!isa_and_present<llvm::Argument, llvm::PHINode>(source))
    return;
  Block &block = *written.getOwner();
  if (isa<FunctionOpInterface>(block.getParentOp()))
    watches.push_back({name, source, source});
  else if (auto *phi = dyn_cast<llvm::PHINode>(source))
    if (llvm::Value *point = startOfRound(block, *phi))
      watches.push_back({name, source, point});
}

class IdleOpFinder {
public:
  IdleOpFinder(const ParsedSlice &parsed, ArrayRef<Watches::Start> starts,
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

IdleOpFinder::IdleOpFinder(const ParsedSlice &parsed,
                           ArrayRef<Watches::Start> starts,
                           function_ref<bool(const llvm::Value &)> wasPassed)
    : parsed(parsed) {
  for (const auto &[written, point] : starts)
    for (Operation *op = written; op; op = op->getParentOp())
      hasStarted[op] |= !point || wasPassed(*point);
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

} // namespace

Watches::Watches(ReadyModule &ready)
    : values(findWatches(ready)), parsed(&ready.parsed) {
  SmallVector<llvm::CallInst *> assembly;
  for (llvm::Function &function : ready.module)
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      // What is not observed may have run.
      if (Operation *op = writtenOpOf(instruction, ready.translation))
        starts.push_back({op, ready.sources.instructions.contains(&instruction)
                                  ? &pointBefore(instruction)
                                  : nullptr});
      if (auto *call = dyn_cast<llvm::CallInst>(&instruction);
          call && call->isInlineAsm() && !call->isMustTailCall())
        assembly.push_back(call);
    }

  // An instruction that does nothing marks where each piece of assembly ends.
  DenseMap<llvm::Value *, llvm::Value *> ends;
  for (llvm::CallInst *call : assembly) {
    llvm::Constant *bit = llvm::ConstantInt::getTrue(call->getContext());
    ends[call] = new llvm::BitCastInst(bit, bit->getType(), "",
                                       std::next(call->getIterator()));
  }
  for (Watch &watch : values)
    watch.point = ends.lookup_or(watch.point, watch.point);
  for (Start &start : starts)
    start.point = ends.lookup_or(start.point, start.point);
}

std::vector<Range> Watches::findOpsNotRun(
    function_ref<bool(const llvm::Value &)> wasPassed) const {
  return IdleOpFinder(*parsed, starts, wasPassed).found;
}

} // namespace llvmlsp::run
