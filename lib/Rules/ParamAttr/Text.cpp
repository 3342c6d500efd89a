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

ParameterText textOf(const ParsedSlice &parsed, const Parameter &parameter) {
  Syntax op = parsed.syntaxOf(parameter.op);
  if (Syntax list = op.entry(parameter.isResult ? "res_attrs" : "arg_attrs"))
    return {{},
            parsed.resolved(
                parsed.resolved(list.value()).element(parameter.index))};
  if (parsed.nameRange(parameter.op).in(parsed.text()).starts_with("\""))
    return {};
  Syntax declaration = listIn(op, parameter.isResult).element(parameter.index);
  return {declaration, declaration.group('{')};
}

AttributeText textOf(const ParsedSlice &parsed, const Parameter &parameter,
                     StringRef name) {
  auto [declaration, dictionary] = textOf(parsed, parameter);
  SmallVector<Syntax, 4> entries = dictionary.elements();
  const Syntax *entry = llvm::find_if(entries, [&](Syntax each) {
    return each && each.tokens().front().text.trim('"') == name;
  });
  if (entry == entries.end()) {
    Range op = parsed.nameRange(parameter.op);
    return {op, op, op};
  }

  AttributeText text = {entry->range(), entry->tokens().front().range(),
                        parsed.resolved(entry->value()).rangeOr(entry->range()),
                        entry->removal()};
  text.isShared = !parsed.fullRange(parameter.op).contains(text.range);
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
