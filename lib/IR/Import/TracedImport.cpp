#include "Import/TracedImport.h"

#include "Import/Restore.h"
#include "Parse/Errors.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "mlir/Target/LLVMIR/LLVMImportInterface.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Names a kind of metadata on the way in, and an attribute on the way back.
constexpr StringLiteral kMark = "mlir_llvm_lsp_import.origin";

/// The importer tells a dialect the op of each instruction that has metadata of
/// its kind, and the translator tells it the instructions of each op that has
/// its attribute. This dialect exists only to be told.
class OriginDialect : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OriginDialect)

  static constexpr StringLiteral getDialectNamespace() {
    return "mlir_llvm_lsp_import";
  }

  explicit OriginDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<OriginDialect>()) {
    addInterfaces<ImportListener, TranslationListener>();
  }

  function_ref<void(llvm::MDNode *, Operation *, LLVM::ModuleImport &)>
      onImported;
  function_ref<void(Operation *, ArrayRef<llvm::Instruction *>)> onTranslated;

private:
  struct ImportListener : LLVMImportDialectInterface {
    using LLVMImportDialectInterface::LLVMImportDialectInterface;

    SmallVector<unsigned>
    getSupportedMetadata(llvm::LLVMContext &context) const override {
      return {context.getMDKindID(kMark)};
    }
    LogicalResult
    setMetadataAttrs(OpBuilder &, unsigned, llvm::MDNode *mark, Operation *op,
                     LLVM::ModuleImport &importer) const override {
      static_cast<OriginDialect *>(getDialect())
          ->onImported(mark, op, importer);
      return success();
    }
  };

  struct TranslationListener : LLVMTranslationDialectInterface {
    using LLVMTranslationDialectInterface::LLVMTranslationDialectInterface;

    LogicalResult amendOperation(Operation *op,
                                 ArrayRef<llvm::Instruction *> instructions,
                                 NamedAttribute,
                                 LLVM::ModuleTranslation &) const override {
      static_cast<OriginDialect *>(getDialect())
          ->onTranslated(op, instructions);
      return success();
    }
  };
};

std::vector<Operation *> opsOf(ModuleOp module) {
  std::vector<Operation *> ops;
  module->walk([&](Operation *op) { ops.push_back(op); });
  return ops;
}

/// Records which of the `instructions` of an op stands for its `origin`.
void pairInstruction(const llvm::Instruction &origin,
                     ArrayRef<llvm::Instruction *> instructions,
                     RoundTrip &roundTrip) {
  if (instructions.empty() && !origin.mayHaveSideEffects())
    roundTrip.counterparts[&origin] = nullptr;
  for (llvm::Instruction *instruction : instructions) {
    if (instruction->getOpcode() != origin.getOpcode())
      continue;
    roundTrip.counterparts[&origin] = instruction;
    // A phi has no op. It is an argument of its block, in the same order.
    if (origin.isTerminator())
      for (auto [before, after] : llvm::zip(origin.getParent()->phis(),
                                            instruction->getParent()->phis()))
        roundTrip.counterparts[&before] = &after;
  }
}

} // namespace

TracedImport::TracedImport(const llvm::Module &original,
                           std::unique_ptr<llvm::Module> copy,
                           MLIRContext &context)
    : original(original) {
  // These are the names that the importer itself gives to variables.
  size_t nameless = 0;
  for (auto [global, copied] :
       llvm::zip_equal(original.globals(), copy->globals()))
    if (!global.hasName())
      copied.setName("mlir.llvm.nameless_global_" + Twine(nameless++));
  for (auto [global, copied] :
       llvm::zip_equal(original.global_values(), copy->global_values())) {
    if (!copied.hasName())
      copied.setName("mlir.llvm.nameless_global_" + Twine(nameless++));
    symbols[&global] = copied.getName();
  }

  dropStaticMembers(*copy);

  llvm::DenseMap<llvm::MDNode *, const llvm::Instruction *> marked;
  // An instruction of the copy is here until its op is known.
  llvm::DenseMap<const llvm::Instruction *, const llvm::Instruction *> pending;
  for (auto [function, copiedFunction] : llvm::zip_equal(original, *copy))
    for (auto [instruction, copied] :
         llvm::zip_equal(llvm::instructions(function),
                         llvm::instructions(copiedFunction))) {
      auto *mark = llvm::MDNode::getDistinct(copy->getContext(), {});
      copied.setMetadata(kMark, mark);
      marked[mark] = &copied;
      pending[&copied] = &instruction;
    }

  auto onImported = [&](llvm::MDNode *mark, Operation *op,
                        LLVM::ModuleImport &importer) {
    auto record = [&](const llvm::Instruction &instruction, Operation *itsOp) {
      origins[itsOp] = pending.at(&instruction);
      pending.erase(&instruction);
      restoreInstruction(instruction, itsOp, importer);
    };
    const llvm::Instruction &instruction = *marked.at(mark);
    record(instruction, op);
    if (!instruction.isTerminator())
      return;
    // The importer does not tell of a `call_intrinsic` without a result. Those
    // of a block are in the order of their calls.
    auto calls = op->getBlock()->getOps<LLVM::CallIntrinsicOp>();
    auto next = calls.begin();
    for (const llvm::Instruction &each : *instruction.getParent()) {
      while (next != calls.end() && origins.contains(*next))
        ++next;
      if (const auto *call = dyn_cast<llvm::IntrinsicInst>(&each);
          call && next != calls.end() && pending.contains(call) &&
          (*next).getIntrin() == call->getCalledFunction()->getName())
        record(each, *next);
    }
  };
  context.getOrLoadDialect<OriginDialect>()->onImported = onImported;
  ErrorCollector collector(&context);
  module = translateLLVMIRToModule(std::move(copy), &context,
                                   /*emitExpensiveWarnings=*/false);
  if (module && succeeded(verify(*module))) {
    SymbolTable table(*module);
    for (const auto &[global, symbol] : symbols)
      if (Operation *op = table.lookup(symbol))
        restoreGlobal(*global, op);
    return;
  }
  module = nullptr;
  error = collector.errors.empty() ? "MLIR's importer refuses this"
                                   : collector.errors.front().str();
  // A message may end in an instruction, whose last attachment is the mark.
  error = error.substr(0, error.find((", !" + kMark).str()));
}

RoundTrip TracedImport::translateBack(StringRef text) const {
  MLIRContext *context = module.get().getContext();
  RoundTrip roundTrip;
  OwningOpRef<ModuleOp> parsed;
  {
    ErrorCollector collector(context);
    parsed = parseSourceString<ModuleOp>(text, context);
    roundTrip.errors = std::move(collector.errors);
  }
  if (!parsed)
    return roundTrip;

  llvm::DenseMap<Operation *, const llvm::Instruction *> parsedOrigins;
  auto mark = StringAttr::get(context, kMark);
  for (auto [op, parsedOp] : llvm::zip_equal(opsOf(*module), opsOf(*parsed)))
    if (const llvm::Instruction *origin = origins.lookup(op)) {
      parsedOrigins[parsedOp] = origin;
      parsedOp->setDiscardableAttr(mark, UnitAttr::get(context));
    }
  auto onTranslated = [&](Operation *op,
                          ArrayRef<llvm::Instruction *> instructions) {
    pairInstruction(*parsedOrigins.at(op), instructions, roundTrip);
  };
  context->getOrLoadDialect<OriginDialect>()->onTranslated = onTranslated;
  static_cast<RawTranslation &>(roundTrip) = translateAsIs(*parsed);

  if (roundTrip.module)
    for (const llvm::GlobalValue &global : original.global_values())
      if (auto *after = roundTrip.module->getNamedValue(symbols.at(&global)))
        roundTrip.counterparts[&global] = after;
  return roundTrip;
}

} // namespace llvmlsp
