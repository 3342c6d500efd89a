#include "Rules/Pointer/Arguments.h"

#include "Rules/ParamAttr/Rules.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

namespace llvmlsp {

using namespace mlir;

namespace {

constexpr Promise::Kind kPromises[] = {Promise::ReadOnly, Promise::NoCapture,
                                       Promise::WriteOnly, Promise::ReadNone};

std::vector<Promise::Kind> candidatesOf(const Parameter &parameter,
                                        const PointerSource &pointer) {
  if (!isa<LLVM::LLVMPointerType>(parameter.type))
    return {};
  Effects effects = pointer.doubts;
  for (const PointerUse &use : pointer.uses)
    effects |= effectsOf(use);
  std::vector<Promise::Kind> found;
  for (Promise::Kind kind : {Promise::ReadOnly, Promise::NoCapture})
    if (proves(effects, kind) &&
        hasRoomFor(parameter, *findKnownAttr(attributeOf(kind))))
      found.push_back(kind);
  return found;
}

} // namespace

Effects forbiddenBy(DictionaryAttr attrs) {
  Effects forbidden = 0;
  for (Promise::Kind kind : kPromises)
    if (attrs && attrs.contains(attributeOf(kind)))
      forbidden |= forbiddenBy(kind);
  return forbidden;
}

std::optional<PointerArgument>
describeArgument(const Source &source, FunctionOpInterface function,
                 unsigned index,
                 function_ref<const ParameterText &(unsigned)> textAt,
                 const PointerSource &pointer) {
  DictionaryAttr attrs = function.getArgAttrDict(index);
  Parameter parameter = {
      function, /*isResult=*/false, index, function.getArgumentTypes()[index],
      attrs ? attrs : DictionaryAttr::get(function.getContext())};
  PointerArgument argument;
  argument.candidates = candidatesOf(parameter, pointer);
  for (Promise::Kind kind : kPromises) {
    if (!parameter.attrs.contains(attributeOf(kind)))
      continue;
    AttributeText promise =
        textOf(source, function, textAt(index), attributeOf(kind));
    argument.promises.push_back(
        {kind, promise.range, std::move(promise.removal)});
  }
  if (argument.promises.empty() && argument.candidates.empty())
    return std::nullopt;

  std::optional<Range> name = source.argumentRange(function.getArgument(index));
  argument.declaration = name.value_or(source.nameRange(function));
  argument.name =
      name ? name->in(source.text()).str() : "%arg" + std::to_string(index);
  if (!argument.candidates.empty()) {
    const ParameterText &text = textAt(index);
    argument.declaration = text.declaration.rangeOr(argument.declaration);
    argument.insertion = insertionFor(source, parameter, text);
  }
  return argument;
}

} // namespace llvmlsp
