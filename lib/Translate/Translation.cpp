#include "lib/Translate/Translation.h"

#include "lib/Parse/Errors.h"
#include "lib/Parse/Progress.h"

#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "mlir/Target/LLVMIR/ModuleTranslation.h"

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
  }

  const ParsedSlice *parsed = nullptr;
  SourceMap *sourceMap = nullptr;

private:
  struct Listener : LLVMTranslationDialectInterface {
    using LLVMTranslationDialectInterface::LLVMTranslationDialectInterface;

    LogicalResult
    amendOperation(Operation *op, ArrayRef<llvm::Instruction *> instructions,
                   NamedAttribute,
                   LLVM::ModuleTranslation &state) const override {
      auto &trace = *static_cast<TraceDialect *>(getDialect());
      trace.sourceMap->record(op, instructions);
      for (Value result : op->getResults())
        trace.sourceMap->record(result, state.lookupValue(result));
      if (op->getBlock() && op == &op->getBlock()->front())
        for (Value argument : op->getBlock()->getArguments())
          trace.sourceMap->record(argument, state.lookupValue(argument));
      currentProgress.op = trace.parsed->nameRange(nextToTranslate(op));
      return success();
    }
  };

  /// Null where the order is the translator's secret.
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

static void translateInto(Translation &translation, Operation *module) {
  currentProgress = {Progress::Translating};
  ErrorCollector collector(module->getContext());
  translation.context = std::make_unique<llvm::LLVMContext>();
  translation.module =
      translateModuleToLLVMIR(module, *translation.context, "LLVMDialectModule",
                              /*disableVerification=*/true);
  translation.errors = std::move(collector.errors);
  currentProgress.op = {};
}

Translation translate(Operation *module) {
  Translation translation;
  translateInto(translation, module);
  return translation;
}

Translation translateTraced(const ParsedSlice &parsed, Operation *module) {
  MLIRContext *context = module->getContext();
  Translation translation;
  auto &trace = *context->getOrLoadDialect<TraceDialect>();
  trace.parsed = &parsed;
  trace.sourceMap = &translation.sourceMap;

  auto mark =
      StringAttr::get(context, TraceDialect::getDialectNamespace() + ".trace");
  module->walk([&](Operation *op) {
    if (op != module)
      op->setDiscardableAttr(mark, UnitAttr::get(context));
  });
  translateInto(translation, module);
  module->walk([&](Operation *op) { op->removeDiscardableAttr(mark); });
  return translation;
}

} // namespace llvmlsp
