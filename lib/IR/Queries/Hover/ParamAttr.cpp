#include "Queries/Hover/Sections.h"
#include "Rules/ParamAttr/Rules.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/LLVMContext.h"

namespace llvmlsp {

using namespace mlir;

/// Returns the attribute as LLVM prints it, or only its name if `value` is not
/// usable.
static std::string llvmSpelling(const KnownAttr &known, Attribute value,
                                llvm::LLVMContext &context) {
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

/// Adds the values of the attributes of an op's parameters, by the offsets of
/// their names. One that a rule dropped has none.
static void findValues(const Source &source, Operation *op,
                       DenseMap<Offset, Attribute> &values) {
  SmallVector<Parameter, 4> parameters = parametersOf(op);
  if (parameters.empty())
    return;
  std::array texts = {textsOf(source, op, /*wantsResults=*/false),
                      textsOf(source, op, /*wantsResults=*/true)};
  for (const Parameter &parameter : parameters)
    if (ArrayRef<ParameterText> own = texts[parameter.isResult];
        parameter.index < own.size())
      for (NamedAttribute each : parameter.attrs)
        if (Syntax entry =
                own[parameter.index].dictionary.entry(each.getName().strref()))
          values[entry.front().offset] = each.getValue();
}

void explainParamAttrs(HoverContext &context) {
  std::optional<llvm::LLVMContext> llvmContext;
  DenseSet<Operation *> seen;
  DenseMap<Offset, Attribute> values;
  DenseMap<std::pair<const KnownAttr *, Attribute>, HoverText> texts;
  context.explainEach([&](const HoverToken &at) {
    const KnownAttr *known =
        at.token.isName() ? findKnownAttr(at.token.text.trim('"')) : nullptr;
    if (!known)
      return false;
    if (at.op && seen.insert(at.op).second)
      findValues(context.rules.parsed, at.op, values);
    // In an alias, only the text tells a dictionary's key from a string.
    Attribute value = values.lookup(at.token.offset);
    if (!value && at.token.is(Token::String))
      return false;

    auto [text, isNew] = texts.try_emplace({known, value});
    if (isNew) {
      if (!llvmContext)
        llvmContext.emplace();
      Markdown out;
      out.paragraph(Markdown::code(known->name) + " is " +
                    Markdown::code(llvmSpelling(*known, value, *llvmContext)) +
                    " in LLVM IR.");
      out.paragraph(known->meaning);
      text->second = context.out.text(out.str());
    }
    context.keys[at.index] = text->second;
    return context.show(at.token, text->second);
  });
}

} // namespace llvmlsp
