#include "Queries/Hover/Sections.h"
#include "Rules/ParamAttr/Rules.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/LLVMContext.h"

namespace llvmlsp {

using namespace mlir;

/// As LLVM prints it. Without a usable `value`, its name alone.
static std::string llvmSpelling(const KnownAttr &known, Attribute value) {
  llvm::LLVMContext context;
  auto spell = [&](const auto &argument) {
    return llvm::Attribute::get(context, known.kind, argument).getAsString();
  };
  if (known.kind == llvm::Attribute::Captures)
    return spell(uint64_t{llvm::CaptureInfo::none().toIntValue()});
  if (auto bytes = dyn_cast_if_present<IntegerAttr>(value))
    return spell(bytes.getValue().getLimitedValue());
  if (auto range = dyn_cast_if_present<LLVM::ConstantRangeAttr>(value))
    return spell(llvm::ConstantRange(range.getLower(), range.getUpper()));
  if (auto type = dyn_cast_if_present<TypeAttr>(value);
      type && isSized(type.getValue()))
    return spell(
        LLVM::TypeToLLVMIRTranslator(context).translateType(type.getValue()));
  return llvm::Attribute::getNameFromAttrKind(known.kind).str();
}

/// Null if no parameter has the attribute at `name`, or a rule dropped it.
static Attribute valueAt(const HoverContext &context, const KnownAttr &known) {
  if (context.op)
    for (const Parameter &parameter : parametersOf(context.op))
      if (textOf(context.rules.parsed, parameter, known.name).name ==
          context.range)
        return parameter.attrs.get(known.name);
  return {};
}

bool explainParamAttr(HoverContext &context) {
  const KnownAttr *known = findKnownAttr(context.token.text.trim('"'));
  if (!known)
    return false;
  // In an alias, only the text tells a dictionary's key from a string.
  Attribute value = valueAt(context, *known);
  if (!value && context.token.is(Token::String))
    return false;
  context.out.paragraph(Markdown::code(known->name) + " is " +
                        Markdown::code(llvmSpelling(*known, value)) +
                        " in LLVM IR.");
  context.out.paragraph(known->meaning);
  return true;
}

} // namespace llvmlsp
