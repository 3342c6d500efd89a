#include "lib/Rules/Pointer/Arguments.h"

#include "lib/Rules/ParamAttr/Rules.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

namespace llvmlsp {

using namespace mlir;

namespace {

constexpr Promise::Kind kPromises[] = {Promise::ReadOnly, Promise::NoCapture,
                                       Promise::WriteOnly, Promise::ReadNone};

std::vector<Promise::Kind> candidatesOf(const Parameter &parameter,
                                        const PointerSource &source) {
  if (!isa<LLVM::LLVMPointerType>(parameter.type))
    return {};
  Effects effects = source.doubts;
  for (const PointerUse &use : source.uses)
    effects |= effectsOf(use);
  std::vector<Promise::Kind> found;
  for (Promise::Kind kind : {Promise::ReadOnly, Promise::NoCapture})
    if (proves(effects, kind) &&
        hasRoomFor(parameter, *findKnownAttr(attributeOf(kind))))
      found.push_back(kind);
  return found;
}

std::optional<AttributeInsertion> insertionFor(const ParsedSlice &parsed,
                                               const Parameter &parameter,
                                               const ParameterText &text) {
  if (ArrayRef<Token> tokens = text.dictionary.tokens(); tokens.size() > 1) {
    // An alias may serve other arguments too.
    if (!parsed.fullRange(parameter.op).contains(text.dictionary.range()))
      return std::nullopt;
    return AttributeInsertion{tokens.drop_back().back().end(),
                              tokens.size() > 2 ? ", " : "", ""};
  }
  if (text.declaration) {
    SmallVector<Syntax, 4> terms = text.declaration.terms();
    if (terms.size() > 2 && terms.end()[-2].tokens().front().is("loc"))
      terms.pop_back_n(2);
    return AttributeInsertion{terms.back().range().end, " {", "}"};
  }

  Syntax op = parsed.syntaxOf(parameter.op);
  Syntax type = op.entry("function_type");
  if (!type || op.entry("arg_attrs"))
    return std::nullopt;
  AttributeInsertion list = {type.range().begin, "arg_attrs = [", "}"};
  for (size_t i = 0, count = signatureOf(parameter.op)->arguments.size();
       i < count; ++i) {
    if (i < parameter.index)
      list.before += "{}, ";
    else if (i > parameter.index)
      list.after += ", {}";
  }
  list.before += "{";
  list.after += "], ";
  return list;
}

} // namespace

Effects forbiddenBy(DictionaryAttr attrs) {
  Effects forbidden = 0;
  for (Promise::Kind kind : kPromises)
    if (attrs && attrs.contains(attributeOf(kind)))
      forbidden |= forbiddenBy(kind);
  return forbidden;
}

std::optional<PointerArgument> describeArgument(const ParsedSlice &parsed,
                                                FunctionOpInterface function,
                                                unsigned index,
                                                const ParameterText &text,
                                                const PointerSource &source) {
  DictionaryAttr attrs = function.getArgAttrDict(index);
  Parameter parameter = {
      function, /*isResult=*/false, index, function.getArgumentTypes()[index],
      attrs ? attrs : DictionaryAttr::get(function.getContext())};
  PointerArgument argument;
  argument.candidates = candidatesOf(parameter, source);
  for (Promise::Kind kind : kPromises) {
    if (!parameter.attrs.contains(attributeOf(kind)))
      continue;
    AttributeText promise = textOf(parsed, function, text, attributeOf(kind));
    argument.promises.push_back(
        {kind, promise.range, std::move(promise.removal)});
  }
  const auto *block = parsed.state().getBlockDef(&function.front());
  if ((argument.promises.empty() && argument.candidates.empty()) || !block ||
      index >= block->arguments.size())
    return std::nullopt;

  argument.declaration = parsed.toRange(block->arguments[index].loc);
  argument.name = argument.declaration.in(parsed.text());
  if (!argument.candidates.empty()) {
    argument.declaration = text.declaration.rangeOr(argument.declaration);
    argument.insertion = insertionFor(parsed, parameter, text);
  }
  return argument;
}

} // namespace llvmlsp
