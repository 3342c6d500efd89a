// Records what the server needs to compare declarations with linked files.
#include "Rules/BodyCheck.h"
#include "Rules/Call/DeclarationText.h"
#include "Rules/Link/Interface.h"
#include "Rules/ParamAttr/Text.h"

namespace llvmlsp {

using namespace mlir;

static bool isDeclaration(Operation *op) {
  if (auto global = dyn_cast<LLVM::GlobalOp>(op))
    return !global.getValueOrNull() && !global.getInitializerBlock() &&
           (global.getLinkage() == LLVM::Linkage::External ||
            global.getLinkage() == LLVM::Linkage::ExternWeak);
  auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
  return function && function.isExternal() &&
         !function.getName().starts_with("llvm.");
}

static void addText(const Source &source, Operation *function, unsigned index,
                    PassedValue &value) {
  Parameter parameter = {function, /*isResult=*/false, index, {}, {}};
  ParameterText text = textOf(source, parameter);
  value.range = declaredRange(source, function, /*isResult=*/false, index);
  value.insertion = insertionFor(source, parameter, text);
  DictionaryAttr attrs = argumentAttrs(function, index);
  for (Promise::Kind kind : {Promise::ReadOnly, Promise::NoCapture,
                             Promise::WriteOnly, Promise::ReadNone})
    if (attrs && attrs.contains(attributeOf(kind))) {
      AttributeText promise = textOf(source, function, text, attributeOf(kind));
      value.promises.push_back(
          {kind, promise.range, std::move(promise.removal)});
    }
}

void recordDeclaration(RuleContext &context, Operation *op) {
  if (context.targets.settings.link.empty() || !isDeclaration(op))
    return;
  const Source &source = context.source;
  SymbolInterface symbol = *interfaceOf(context, op);
  symbol.range = symbolRange(source, op);
  symbol.op = source.nameRange(op);
  symbol.value.range = declaredRange(source, op, /*isResult=*/true, 0);
  for (auto [index, parameter] : llvm::enumerate(symbol.parameters))
    addText(source, op, index, parameter);
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
      function && function.getMemoryEffectsAttr()) {
    using enum LLVM::ModRefInfo;
    LLVM::ModRefInfo allowed = function.getMemoryEffectsAttr().getArgMem();
    symbol.forbidden =
        (allowed == NoModRef || allowed == Ref ? effect::kWrites : 0) |
        (allowed == NoModRef || allowed == Mod ? effect::kReadsFirst : 0);
    symbol.memoryEffects =
        source.syntaxOf(op).attribute("memory_effects").rangeOr(symbol.range);
  }
  context.item->declarations.push_back(std::move(symbol));
}

void recordCallAttributes(BodyCheck &check, const Call &call) {
  if (check.context.targets.settings.link.empty() || !call.callsDeclaration())
    return;
  auto has = [](Operation *op, unsigned index, StringRef name) {
    DictionaryAttr attrs = argumentAttrs(op, index);
    return attrs && attrs.contains(name);
  };
  LLVM::LLVMFuncOp callee = call.callee;
  for (unsigned index = 0; index < callee.getNumArguments(); ++index)
    for (StringRef name : kFormAttributes)
      if (has(call.op, index, name) && !has(callee, index, name)) {
        check.context.item->calleesGivenAttributes.push_back(
            callee.getName().str());
        return;
      }
}

} // namespace llvmlsp
