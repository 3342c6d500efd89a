#include "Translate/Translation.h"

#include "Messages/Progress.h"
#include "Parse/Errors.h"
#include "Parse/StandInDialect.h"
#include "Translate/GpuLowering.h"
#include "Translate/Launches.h"
#include "Translate/LooseOps.h"
#include "Translate/Prepare.h"
#include "Translate/Renames.h"

#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "mlir/Target/LLVMIR/ModuleTranslation.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Verifier.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// The translator tells a dialect what became of each op that carries one of
/// its attributes. This dialect exists only to be told.
class TraceDialect : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TraceDialect)

  static constexpr StringLiteral getDialectNamespace() {
    return "mlir_llvm_lsp";
  }

  explicit TraceDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<TraceDialect>()) {
    addInterfaces<Listener>();
    allowUnknownOperations();
  }

  const ParsedSlice *parsed = nullptr;
  SourceMap *sourceMap = nullptr;
  /// The translator names no instructions for an op within OpenMP's regions, so
  /// they are read off its builder. An op of this dialect, which stands before
  /// the outermost region and becomes nothing, is handed that builder.
  llvm::IRBuilderBase *builder = nullptr;

private:
  /// Where the builder stood after the previous op.
  const llvm::BasicBlock *lastBlock = nullptr;
  const llvm::Instruction *lastInstruction = nullptr;

  /// Returns what the builder has made for an op within a region.
  SmallVector<llvm::Instruction *>
  takeInstructionsOf(Operation *op, LLVM::ModuleTranslation &state) {
    llvm::BasicBlock *block = builder->GetInsertBlock();
    if (!block) {
      lastBlock = nullptr;
      return {};
    }
    auto earlier = llvm::reverse(
        llvm::make_range(block->begin(), builder->GetInsertPoint()));
    llvm::Instruction *newest = earlier.empty() ? nullptr : &*earlier.begin();
    SmallVector<llvm::Instruction *> made;
    if (op->getNumRegions() == 0 && op->getPrevNode() && block == lastBlock) {
      for (llvm::Instruction &each : earlier) {
        if (&each == lastInstruction)
          break;
        made.push_back(&each);
      }
    } else if (newest && isa<LLVM::LLVMDialect>(op->getDialect())) {
      // The block may start with code of OpenMP's own.
      auto isNewest = [&](Value value) {
        return state.lookupValue(value) == newest;
      };
      if (llvm::all_of(op->getResults(), isNewest) &&
          llvm::none_of(op->getOperands(), isNewest))
        made.push_back(newest);
    }
    lastBlock = block;
    lastInstruction = newest;
    return made;
  }

  void recordArguments(Operation *op, LLVM::ModuleTranslation &state) const {
    if (op->getBlock() && op == &op->getBlock()->front())
      for (Value argument : op->getBlock()->getArguments())
        sourceMap->record(argument, state.lookupValue(argument));
  }

  struct Listener : LLVMTranslationDialectInterface {
    using LLVMTranslationDialectInterface::LLVMTranslationDialectInterface;

    LogicalResult
    convertOperation(Operation *op, llvm::IRBuilderBase &builder,
                     LLVM::ModuleTranslation &state) const override {
      auto &trace = *static_cast<TraceDialect *>(getDialect());
      trace.builder = &builder;
      trace.lastBlock = nullptr;
      trace.recordArguments(op, state);
      return success();
    }

    LogicalResult
    amendOperation(Operation *op, ArrayRef<llvm::Instruction *> instructions,
                   NamedAttribute,
                   LLVM::ModuleTranslation &state) const override {
      auto &trace = *static_cast<TraceDialect *>(getDialect());
      if (isa_and_present<LLVM::LLVMFuncOp>(op->getParentOp()))
        trace.builder = nullptr;
      trace.sourceMap->record(op, instructions);
      if (trace.builder && op->getParentOfType<LLVM::LLVMFuncOp>())
        trace.sourceMap->record(op, trace.takeInstructionsOf(op, state));
      for (Value result : op->getResults())
        trace.sourceMap->record(result, state.lookupValue(result));
      trace.recordArguments(op, state);
      Operation *next = nextToTranslate(op);
      if (next && next->getDialect() == &trace)
        next = next->getNextNode();
      currentProgress.op = trace.parsed->nameRange(next);
      return success();
    }
  };

  /// Returns null where the translator's order is not known.
  static Operation *nextToTranslate(Operation *op) {
    if (op->getNumSuccessors() == 1)
      return &op->getSuccessor(0)->front();
    return op->getParentOfType<LLVM::LLVMFuncOp>() ? op->getNextNode()
                                                   : nullptr;
  }
};

} // namespace

void SourceMap::record(Operation *op,
                       ArrayRef<llvm::Instruction *> instructions) {
  // An op with regions is also handed the instructions of the ops inside it.
  for (const llvm::Instruction *instruction : instructions)
    if (Operation *&owner = owners[instruction];
        !owner || !op->isAncestor(owner))
      owner = op;
}

llvm::GlobalValue *Translation::globalOf(Operation *op) const {
  if (!module ||
      !isa<LLVM::LLVMFuncOp, LLVM::GlobalOp, LLVM::AliasOp, LLVM::IFuncOp>(op))
    return nullptr;
  return module->getNamedValue(SymbolTable::getSymbolName(op).getValue());
}

RawTranslation translateAsIs(Operation *module) {
  ErrorCollector collector(module->getContext());
  RawTranslation translation = {std::make_unique<llvm::LLVMContext>()};
  translation.module =
      translateModuleToLLVMIR(module, *translation.context, "LLVMDialectModule",
                              /*disableVerification=*/true);
  translation.errors = std::move(collector.errors);
  return translation;
}

/// Returns the same IR, fills `sourceMap`, and keeps `currentProgress` on the
/// op.
static RawTranslation translateTraced(const ParsedSlice &parsed,
                                      Operation *module, SourceMap &sourceMap) {
  MLIRContext *context = module->getContext();
  auto &trace = *context->getOrLoadDialect<TraceDialect>();
  trace.parsed = &parsed;
  trace.sourceMap = &sourceMap;

  auto mark =
      StringAttr::get(context, TraceDialect::getDialectNamespace() + ".trace");
  module->walk([&](Operation *op) {
    if (op != module)
      op->setDiscardableAttr(mark, UnitAttr::get(context));
  });
  SmallVector<OwningOpRef<Operation *>> askers;
  for (auto function : module->getRegion(0).getOps<LLVM::LLVMFuncOp>())
    for (Operation &op : function.getOps())
      if (op.getNumRegions() > 0)
        askers.push_back(OpBuilder(&op).create(
            OperationState(op.getLoc(), mark.getValue())));
  RawTranslation translation = translateAsIs(module);
  askers.clear();
  trace.builder = nullptr;
  module->walk([&](Operation *op) { op->removeDiscardableAttr(mark); });
  return translation;
}

/// They may never be lowered here, so this is their only chance of a check.
static SmallVector<Operation *>
gatherOpsAmongStandIns(const ParsedSlice &parsed, Operation *module) {
  if (!parsed.hasStandIns())
    return {};
  DenseSet<Operation *> wanted;
  for (const ParsedSlice::ItemOp &item : parsed.itemOps())
    if (item.op->getParentOp() == module &&
        !item.op->hasTrait<OpTrait::SymbolTable>() && holdsStandIn(item.op))
      item.op->walk([&](Operation *op) {
        if (isa_and_present<LLVM::LLVMDialect>(op->getDialect()))
          wanted.insert(op);
      });
  return gatherLooseOps(module,
                        [&](Operation *op) { return wanted.contains(op); });
}

bool Translation::prepare(ParsedSlice &parsed, Plan::Goal goal,
                          const TargetModel &targets) {
  if (goal != Plan::Check)
    lowered = Lowered(parsed, lowered.module(), targets, goal);
  if (!lowered.failure.empty())
    return false;
  Operation *ops = lowered.module();
  // A GPU that the settings name is then for the kernels alone.
  if (goal == Plan::Run && llvm::Triple(target.triple).isGPU() &&
      SymbolTable::lookupSymbolIn(ops, kLaunchName))
    target = {};
  upgradeRenamedIntrinsics(ops);
  if (goal == Plan::Check)
    loose = gatherOpsAmongStandIns(parsed, ops);
  obstacles = dropUntranslatable(parsed, ops);
  if (goal == Plan::Preview)
    unexpanded = dropHugeConstants(parsed, ops);
  if (goal == Plan::Check)
    shrinkHugeConstants(ops);
  return goal != Plan::Output || obstacles.empty();
}

/// Without a subprogram in its function's location, an op's line is not
/// translated.
static bool hasDebugInfo(Operation *module) {
  return llvm::any_of(module->getRegion(0).getOps(), [](Operation &op) {
    return !isa<FileLineColLoc>(op.getLoc());
  });
}

Translation::Translation(ParsedSlice &parsed, Operation *scope, Plan plan,
                         const TargetModel &targets)
    : target(targets.ofMachineFor(scope)), lowered(scope) {
  bool isPlain = !needsPreparing(scope) &&
                 (plan.goal != Plan::Run || !needsGpuLowering(scope));
  if (plan.goal != Plan::Check && (!isPlain || hasDebugInfo(scope)))
    parsed.restoreLines();
  if (!isPlain && !prepare(parsed, plan.goal, targets))
    return;

  Operation *ops = lowered.module();
  // Tracing costs time.
  bool isTraced = plan.leadsBack() || plan.detail != Plan::Verdict;
  if (isTraced && plan.goal == Plan::Check)
    tagLocations(ops);
  currentProgress = {Progress::Translating};
  RawTranslation::operator=(isTraced ? translateTraced(parsed, ops, sourceMap)
                                     : translateAsIs(ops));
  currentProgress.op = {};
  // LLVM's verifier would miss what was left behind.
  if (module && plan.goal == Plan::Check && !loose.empty())
    module->getFunction(kLooseOpsName)->eraseFromParent();
}

std::string Translation::verify() const {
  // Some of its checks depend on the triple, but the IR stays as translated.
  llvm::Triple written = module->getTargetTriple();
  if (written.empty() && !target.triple.empty())
    module->setTargetTriple(
        llvm::Triple(llvm::Triple::normalize(target.triple)));
  std::string complaints;
  llvm::raw_string_ostream out(complaints);
  llvm::verifyModule(*module, &out);
  module->setTargetTriple(written);
  return complaints;
}

} // namespace llvmlsp
