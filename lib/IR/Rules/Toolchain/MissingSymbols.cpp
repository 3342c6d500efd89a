// The symbols that a definition names in its header. MLIR's verifier does not
// say which comdat is missing, and does not look at a personality, without
// which the translator crashes.
#include "Parse/Errors.h"
#include "Rules/Toolchain/Toolchain.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;

/// Returns the reference that the op has as its attribute `key`, unless what
/// that names may be defined by an op that we cannot read.
static SymbolRefAttr referenceOf(const ParsedSlice &parsed, Operation *op,
                                 StringRef key) {
  auto reference = op->getAttrOfType<SymbolRefAttr>(key);
  return reference &&
                 !parsed.foreignSymbols.contains(
                     reference.getRootReference()) &&
                 !parsed.foreignSymbols.contains(reference.getLeafReference())
             ? reference
             : nullptr;
}

/// `SymbolTableCollection` crashes on a table without a block.
static Operation *lookUp(Operation *user, SymbolRefAttr name,
                         SymbolTableCollection &symbols) {
  Operation *found = symbols.lookupNearestSymbolFrom(user->getParentOp(),
                                                     name.getRootReference());
  for (FlatSymbolRefAttr inner : name.getNestedReferences()) {
    if (!found || !found->hasTrait<OpTrait::SymbolTable>() ||
        found->getNumRegions() != 1 || found->getRegion(0).empty())
      return nullptr;
    found = symbols.lookupSymbolIn(found, inner.getAttr());
  }
  return found;
}

static void checkComdat(SliceContext &context, Operation *op,
                        SymbolTableCollection &symbols) {
  SymbolRefAttr name = referenceOf(context.parsed, op, "comdat");
  if (!name ||
      isa_and_present<LLVM::ComdatSelectorOp>(lookUp(op, name, symbols)))
    return;
  OpSyntax syntax = context.parsed.syntaxOf(op);
  Syntax written = syntax.attribute("comdat").value();
  if (!written)
    written = syntax.rest().after("comdat").group('(').element(0);
  context.report(Code::Verifier, written,
                 "there is no 'llvm.comdat_selector' named '" + printed(name) +
                     "'");
  op->removeAttr("comdat");
  context.repaired.insert(op);
}

static void checkPersonality(SliceContext &context, LLVM::LLVMFuncOp function,
                             SymbolTableCollection &symbols) {
  SymbolRefAttr name = referenceOf(context.parsed, function, "personality");
  if (!name || function.isExternal() ||
      isa_and_present<FunctionOpInterface>(lookUp(function, name, symbols)))
    return;
  context.report(
      Code::Translation,
      context.parsed.syntaxOf(function).attribute("personality").value(),
      "there is no function named '" + printed(name) +
          "' to be the personality");
  function.setPersonalityAttr(
      FlatSymbolRefAttr::get(function.getSymNameAttr()));
  context.repaired.insert(function);
}

void checkMissingSymbols(SliceContext &context) {
  SymbolTableCollection symbols;
  for (auto [op, segment] : context.parsed.itemOps()) {
    if (!isa<LLVM::LLVMFuncOp, LLVM::GlobalOp>(op) ||
        !op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
      continue;
    context.enter(segment);
    context.op = op;
    checkComdat(context, op, symbols);
    if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op))
      checkPersonality(context, function, symbols);
  }
}

} // namespace llvmlsp
