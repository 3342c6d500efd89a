// This file reports attribute-dropped. Compilers leave many attributes of their
// own on ops, so only one that is evidently meant for LLVM is reported.
#include "Rules/Attribute/Suspect.h"

#include "Base/Spelling.h"
#include "Parse/Errors.h"
#include "Rules/ParamAttr/Text.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

using namespace mlir;

static StringRef withoutDialect(StringRef name) {
  return name.contains('.') ? name.split('.').second : name;
}

std::pair<StringRef, StringRef> SuspectAttribute::nameParts() const {
  StringRef name = attribute.getName();
  return {name.contains('.') ? name.split('.').first : "",
          withoutDialect(name)};
}

Attribute SuspectAttribute::sibling(StringRef name) const {
  return carrier == AttributeCarrier::Argument
             ? cast<LLVM::LLVMFuncOp>(op).getArgAttr(argument, name)
             : op->getAttr(name);
}

Syntax SuspectAttribute::entryOf(StringRef name) const {
  if (carrier != AttributeCarrier::Argument)
    return context.source.syntaxOf(op).attribute(name);
  SmallVector<ParameterText> texts =
      textsOf(context.source, op, /*wantsResults=*/false);
  return argument < texts.size() ? texts[argument].dictionary.entry(name)
                                 : Syntax();
}

Finding &SuspectAttribute::report(const Twine &advice) const {
  StringRef name = attribute.getName();
  return context.report(Code::AttributeDropped, entryOf(name).takeFront(),
                        "translation drops '" + name +
                            "' here, so LLVM never sees it" + advice);
}

void SuspectAttribute::reportWithGuesses(ArrayRef<StringRef> names) const {
  Finding &finding = report(didYouMean(names));
  if (Syntax key = entryOf(attribute.getName()).takeFront())
    for (StringRef name : names)
      finding.offer("Change to '" + name + "'", key.replace(name));
}

SmallVector<StringRef> namesOneStepFrom(StringRef word,
                                        ArrayRef<StringRef> names,
                                        function_ref<bool(StringRef)> fits) {
  auto letters = [](StringRef text) {
    std::string kept = text.str();
    std::erase_if(kept, std::not_fn(llvm::isAlnum));
    return kept;
  };
  auto spellings = llvm::map_to_vector(names, withoutDialect);
  auto fullName = [&](StringRef spelling) {
    return names[llvm::find(spellings, spelling) - spellings.begin()];
  };
  auto isGuess = [&](StringRef spelling) {
    return stepsBetween(letters(word), letters(spelling)) <= 1 &&
           fits(fullName(spelling));
  };
  return llvm::map_to_vector(nearestNames(word, spellings, isGuess), fullName);
}

std::string refusalOf(Operation *op, StringRef name, Attribute value) {
  NamedAttrList attributes;
  attributes.set(name, value);
  ErrorCollector collector(op->getContext());
  return succeeded(op->getName().verifyInherentAttrs(
             attributes, [&] { return emitError(op->getLoc()); }))
             ? ""
             : collector.errors.front().str();
}

void checkDroppedAttributes(RuleContext &context, Operation *op) {
  auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
  if (function)
    checkMistypedAttributes(context, op);
  if (ArrayAttr arguments = function ? function.getArgAttrsAttr() : nullptr)
    for (auto [index, each] : llvm::enumerate(arguments))
      for (NamedAttribute attribute : cast<DictionaryAttr>(each))
        if (attribute.getNameDialect() != op->getDialect())
          checkDialectAttribute({context, op, AttributeCarrier::Argument,
                                 attribute, static_cast<unsigned>(index)});
  if (op->getRawDictionaryAttrs().empty())
    return;

  bool isLlvmOp = isa_and_present<LLVM::LLVMDialect>(op->getDialect());
  if (!isLlvmOp && !isa<ModuleOp>(op))
    return;
  AttributeCarrier carrier = !isLlvmOp  ? AttributeCarrier::Module
                             : function ? AttributeCarrier::Function
                                        : AttributeCarrier::Instruction;
  for (NamedAttribute attribute : op->getDiscardableAttrs()) {
    SuspectAttribute suspect = {context, op, carrier, attribute};
    StringRef dialect = suspect.nameParts().first;
    if (isLlvmOp && (dialect.empty() || dialect == "llvm"))
      checkMisnamedAttribute(suspect);
    // A global is none of the carriers that the translator is asked about.
    else if (!isLlvmOp || function || op->getParentOfType<LLVM::LLVMFuncOp>())
      checkDialectAttribute(suspect);
  }
}

} // namespace llvmlsp
