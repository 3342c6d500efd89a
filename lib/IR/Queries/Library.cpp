// Describes what a linked file defines. The file is imported, so that its
// definitions are seen by the same code as the declarations that name them.
#include "Analysis/Fields.h"
#include "Check/NumberedOps.h"
#include "Document/Document.h"
#include "Findings/CrossItem/PointerGraph.h"
#include "Import/IrFile.h"
#include "Messages/Progress.h"
#include "Parse/Errors.h"
#include "Parse/Toolchain.h"
#include "Queries/Answers.h"
#include "Queries/LinkedFiles.h"
#include "Rules/Link/Interface.h"
#include "Rules/Memo.h"
#include "Rules/Registry.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/IPO/FunctionImport.h"

namespace llvmlsp {

using namespace mlir;

namespace {

struct ExportedName {
  std::string name;
  /// The function or variable, which has another name if this is an alias.
  std::string object;
  uint32_t line;
};

llvm::StringMap<uint32_t> linesOfSymbols(StringRef text) {
  llvm::StringMap<uint32_t> lines;
  Document document;
  document.replaceAll(text);
  // What is in a nested module is not translated.
  llvm::StringMap<unsigned> depths;
  for (Node *node = document.firstNode(); node; node = node->next())
    if (std::optional<std::string> name = node->item.symbolName())
      if (auto [depth, isNew] = depths.try_emplace(*name, node->scope->depth);
          isNew || node->scope->depth < depth->second) {
        depth->second = node->scope->depth;
        lines[*name] =
            document.lineAt(node->offset() + node->item.head.begin) + 1;
      }
  return lines;
}

std::vector<ExportedName> exportsOf(const IrFile &file, StringRef mlirText) {
  llvm::StringMap<uint32_t> lines = linesOfSymbols(mlirText);
  std::vector<ExportedName> exports;
  for (const llvm::GlobalValue &global : file.module->global_values()) {
    const llvm::Value *object = global.stripPointerCastsAndAliases();
    if (!global.isDeclarationForLinker() && !global.hasLocalLinkage() &&
        isa<llvm::Function, llvm::GlobalVariable>(object))
      exports.push_back({global.getName().str(), object->getName().str(),
                         mlirText.empty() ? file.lineOf(global)
                                          : lines.lookup(global.getName())});
  }
  std::ranges::sort(exports, {}, &ExportedName::name);
  return exports;
}

/// Takes out all that is not needed, so that it cannot stop the importer.
void stripForImport(llvm::Module &module, bool keepsBodies) {
  llvm::StripDebugInfo(module);
  while (!module.named_metadata_empty())
    module.eraseNamedMetadata(&*module.named_metadata_begin());
  for (llvm::GlobalValue *global :
       llvm::to_vector(llvm::make_pointer_range(module.global_values())))
    if (!global->isDeclaration() &&
        !(keepsBodies && isa<llvm::Function>(global)) &&
        ((global->hasAppendingLinkage() && global->use_empty()) ||
         !llvm::convertToDeclaration(*global)))
      global->eraseFromParent();
}

/// Has the rules summarise each function, and follows the calls between them.
void addEffects(RuleContext &context, ModuleOp module,
                ArrayRef<std::pair<Operation *, SymbolInterface *>> symbols) {
  // The rules that make summaries run even when they are disabled.
  std::vector<std::string> allCodes(codeSpellings().begin(),
                                    codeSpellings().end());
  EnabledRules rules(allCodes, /*progress=*/nullptr);
  for (LLVM::LLVMFuncOp function : module.getOps<LLVM::LLVMFuncOp>())
    rules.checkVerified(context, function);
  PointerGraph graph;
  llvm::StringMap<PointerGraph::Function> byName;
  for (const PointerSummary &summary : context.item->pointers)
    graph.add(byName[summary.function] = {/*table=*/nullptr, &summary,
                                          /*map=*/nullptr});

  for (auto [op, symbol] : symbols) {
    auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
    auto found = byName.find(SymbolTable::getSymbolName(op));
    if (!function || found == byName.end() ||
        found->second.summary->isReplaceable)
      continue;
    for (auto [index, parameter] : llvm::enumerate(symbol->parameters))
      if (uint32_t source = fieldNumber(function.getArgumentTypes(), index, {});
          source != kNoIndex)
        parameter.effects = graph.outcomeOf(found->second, source)->total();
  }
}

LibraryContents contentsOf(ModuleOp module, ArrayRef<ExportedName> exports,
                           const LibraryQuery &query, Toolchain &toolchain) {
  NumberedOps source(module);
  ItemReport item;
  Memo memo;
  RuleContext context = {
      source, {query.settings, toolchain.backends}, memo, &item};
  context.outermost = module;

  LibraryContents library;
  library.definitions.reserve(exports.size());
  std::vector<std::pair<Operation *, SymbolInterface *>> symbols;
  SymbolTable table(module);
  for (const auto &[name, object, line] : exports) {
    Operation *op = table.lookup(object);
    if (std::optional<SymbolInterface> symbol =
            op ? interfaceOf(context, op) : std::nullopt) {
      symbol->name = name;
      symbol->line = line;
      symbols.emplace_back(
          op, &library.definitions.emplace_back(std::move(*symbol)));
    }
  }
  if (query.followsPointers)
    addEffects(context, module, symbols);
  return library;
}

} // namespace

LibraryContents answer(const LibraryQuery &query, Toolchain &toolchain) {
  assert(query.settings.link.size() == 1);
  LinkedFile linked =
      readLinkedFile(query.settings.link.front(), query.settings, toolchain);
  if (!linked.failure.empty())
    return {linked.failure};
  currentProgress = {Progress::Compiling};
  llvm::LLVMContext llvmContext;
  IrFile file(linked.ir, llvmContext);
  if (!file.module)
    return {atLine(file.error.getLineNo(), file.error.getMessage())};
  std::string faults;
  if (llvm::raw_string_ostream out(faults);
      llvm::verifyModule(*file.module, &out))
    return {"LLVM's verifier refuses it: " +
            faults.substr(0, faults.find('\n'))};
  std::vector<ExportedName> exports = exportsOf(file, linked.mlir);
  stripForImport(*file.module, /*keepsBodies=*/query.followsPointers);

  // A named struct keeps the first body that a context has seen for it.
  toolchain.renewContext();
  llvm::scope_exit renew([&] { toolchain.renewContext(); });
  ErrorCollector collector(&toolchain.context());
  OwningOpRef<ModuleOp> module =
      translateLLVMIRToModule(std::move(file.module), &toolchain.context(),
                              /*emitExpensiveWarnings=*/false);
  if (!module || (query.followsPointers && failed(verify(*module))))
    return {"MLIR cannot import it" +
            (collector.errors.empty() ? ""
                                      : ": " + collector.errors.front().str())};
  currentProgress = {Progress::Checking};
  return contentsOf(*module, exports, query, toolchain);
}

} // namespace llvmlsp
