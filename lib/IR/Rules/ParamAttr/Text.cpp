#include "Rules/ParamAttr/Text.h"

namespace llvmlsp {

/// Returns the parenthesised arguments or results of a function's header or
/// call's type.
static Syntax listIn(OpSyntax op, bool wantsResults) {
  Syntax all = op.rest();
  if (wantsResults)
    return all.after("->").takeFront().group('(');
  SmallVector<Syntax, 4> terms = all.before("->").terms();
  bool hasArrow = !terms.empty() && terms.back().end != all.end;
  return (hasArrow ? terms.back() : all).group('(');
}

SmallVector<ParameterText> textsOf(const Source &source, mlir::Operation *op,
                                   bool wantsResults) {
  OpSyntax syntax = source.syntaxOf(op);
  SmallVector<ParameterText> texts;
  if (Syntax list =
          syntax.attribute(wantsResults ? "res_attrs" : "arg_attrs")) {
    for (Syntax dictionary : source.resolved(list.value()).elements())
      texts.push_back({{}, source.resolved(dictionary)});
  } else if (!syntax.isGeneric()) {
    for (Syntax declaration : listIn(syntax, wantsResults).elements())
      texts.push_back({declaration, declaration.group('{')});
  }
  return texts;
}

ParameterText textOf(const Source &source, const Parameter &parameter) {
  SmallVector<ParameterText> texts =
      textsOf(source, parameter.op, parameter.isResult);
  return parameter.index < texts.size() ? texts[parameter.index]
                                        : ParameterText();
}

AttributeText textOf(const Source &source, const Parameter &parameter,
                     StringRef name) {
  return textOf(source, parameter.op, textOf(source, parameter), name);
}

AttributeText textOf(const Source &source, mlir::Operation *op,
                     const ParameterText &parameter, StringRef name) {
  auto [declaration, dictionary] = parameter;
  Syntax entry = dictionary.entry(name);
  if (!entry) {
    Range fallback = source.nameRange(op);
    return {fallback, fallback, fallback};
  }

  AttributeText text = {entry.range(), entry.front().range(),
                        source.resolved(entry.value()).rangeOr(entry.range()),
                        declaration ? entry.removeEntry()
                                    : entry.removeElement()};
  text.isInAlias = !source.fullRange(op).contains(text.range);

  return text;
}

std::optional<Insertion> insertionFor(const Source &source,
                                      const Parameter &parameter,
                                      const ParameterText &text) {
  if (text.dictionary)
    return text.dictionary.newElement();
  if (text.declaration)
    return Insertion{text.declaration.before("loc").range().end, " {", "}"};
  OpSyntax op = source.syntaxOf(parameter.op);
  if (!op.isGeneric() || op.attribute("arg_attrs"))
    return std::nullopt;
  Insertion list = *op.newAttribute();
  std::string end = std::exchange(list.after, "}");
  list.before += "arg_attrs = [";
  for (size_t i = 0, count = signatureOf(parameter.op)->arguments.size();
       i < count; ++i) {
    if (i < parameter.index)
      list.before += "{}, ";
    else if (i > parameter.index)
      list.after += ", {}";
  }
  list.before += "{";
  list.after += "]" + end;
  return list;
}

} // namespace llvmlsp
