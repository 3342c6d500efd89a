#include "Rules/Attribute/TranslatorTrial.h"

#include "Rules/Memo.h"
#include "Translate/Translation.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;

/// Returns the IR of a function that loads through its argument, or nothing if
/// the translator refuses it.
static std::optional<Isolated> translateWith(AttributeCarrier carrier,
                                             DictionaryAttr attributes) {
  OpBuilder builder(attributes.getContext());
  Location nowhere = builder.getUnknownLoc();
  OwningOpRef<ModuleOp> module = ModuleOp::create(nowhere);
  builder.setInsertionPointToEnd(module->getBody());
  Type pointer = builder.getType<LLVM::LLVMPointerType>();
  auto function = LLVM::LLVMFuncOp::create(
      builder, nowhere, "trial", LLVM::LLVMFunctionType::get(pointer, pointer));
  builder.setInsertionPointToEnd(function.addEntryBlock(builder));
  auto load =
      LLVM::LoadOp::create(builder, nowhere, pointer, function.getArgument(0));
  LLVM::ReturnOp::create(builder, nowhere, load.getResult());

  switch (carrier) {
  case AttributeCarrier::Module:
    module.get()->setDiscardableAttrs(attributes);
    break;
  case AttributeCarrier::Function:
    function->setDiscardableAttrs(attributes);
    break;
  case AttributeCarrier::Argument:
    function.setArgAttrs(0, attributes);
    break;
  case AttributeCarrier::Instruction:
    load->setDiscardableAttrs(attributes);
    break;
  }
  RawTranslation translation = translateAsIs(*module);
  if (!translation.module)
    return std::nullopt;
  Isolated isolated;
  llvm::raw_string_ostream(isolated.ir) << *translation.module;
  return isolated;
}

AttributeOutcome tryAttribute(RuleContext &context, AttributeCarrier carrier,
                              NamedAttribute attribute) {
  Builder builder(attribute.getName().getContext());
  auto translated = [&](ArrayRef<NamedAttribute> attributes) {
    DictionaryAttr dictionary = builder.getDictionaryAttr(attributes);
    Attribute place = builder.getI8IntegerAttr(llvm::to_underlying(carrier));
    auto [entry, isNew] = context.memo.isolated.try_emplace(
        {place.getAsOpaquePointer(), dictionary.getAsOpaquePointer()});
    if (isNew)
      entry->second = translateWith(carrier, dictionary);
    return entry->second ? StringRef(entry->second->ir) : StringRef();
  };
  StringRef with = translated(attribute);
  if (with.empty())
    return AttributeOutcome::Refused;
  return with == translated({}) ? AttributeOutcome::Dropped
                                : AttributeOutcome::Kept;
}

} // namespace llvmlsp
