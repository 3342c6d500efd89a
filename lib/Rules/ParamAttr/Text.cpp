#include "lib/Rules/ParamAttr/Text.h"

namespace llvmlsp {

/// The parenthesised arguments or results of a function's header or call's
/// type.
static Syntax listIn(Syntax op, bool wantsResults) {
  SmallVector<Syntax, 4> terms = op.terms();
  for (size_t i = 1; i + 1 < terms.size(); ++i)
    if (terms[i].tokens().front().is("->"))
      return terms[wantsResults ? i + 1 : i - 1].group('(');
  return wantsResults ? Syntax() : op.group('(');
}

SmallVector<ParameterText> textsOf(const ParsedSlice &parsed,
                                   mlir::Operation *op, bool wantsResults) {
  Syntax syntax = parsed.syntaxOf(op);
  SmallVector<ParameterText> texts;
  if (Syntax list = syntax.entry(wantsResults ? "res_attrs" : "arg_attrs")) {
    for (Syntax dictionary : parsed.resolved(list.value()).elements())
      texts.push_back({{}, parsed.resolved(dictionary)});
  } else if (!parsed.nameRange(op).in(parsed.text()).starts_with("\"")) {
    for (Syntax declaration : listIn(syntax, wantsResults).elements())
      texts.push_back({declaration, declaration.group('{')});
  }
  return texts;
}

ParameterText textOf(const ParsedSlice &parsed, const Parameter &parameter) {
  SmallVector<ParameterText> texts =
      textsOf(parsed, parameter.op, parameter.isResult);
  return parameter.index < texts.size() ? texts[parameter.index]
                                        : ParameterText();
}

AttributeText textOf(const ParsedSlice &parsed, const Parameter &parameter,
                     StringRef name) {
  return textOf(parsed, parameter.op, textOf(parsed, parameter), name);
}

AttributeText textOf(const ParsedSlice &parsed, mlir::Operation *op,
                     const ParameterText &parameter, StringRef name) {
  auto [declaration, dictionary] = parameter;
  SmallVector<Syntax, 4> entries = dictionary.elements();
  const Syntax *entry = llvm::find_if(entries, [&](Syntax each) {
    return each && each.tokens().front().text.trim('"') == name;
  });
  if (entry == entries.end()) {
    Range fallback = parsed.nameRange(op);
    return {fallback, fallback, fallback};
  }

  AttributeText text = {entry->range(), entry->tokens().front().range(),
                        parsed.resolved(entry->value()).rangeOr(entry->range()),
                        entry->removal()};
  text.isShared = !parsed.fullRange(op).contains(text.range);
  // The braces go with their last entry, unless a comment would go too.
  if (declaration && entries.size() == 1) {
    Range braces = {std::prev(dictionary.tokens().begin())->end(),
                    dictionary.range().end};
    if (!braces.in(parsed.text()).contains("//"))
      text.removal = {TextEdit::remove(braces)};
  }
  return text;
}

} // namespace llvmlsp
