#include "Syntax/InlineAsm.h"

namespace llvmlsp {

AsmSyntax asmSyntaxOf(OpSyntax op) {
  if (op.name() != "llvm.inline_asm")
    return {};
  if (op.isGeneric())
    return {op.attribute("asm_string").value(),
            op.attribute("constraints").value()};

  AsmSyntax found;
  for (Syntax term : op.rest().before(":").terms())
    if (term.tree->keyBefore(term.begin).empty() &&
        (term.front().is(Token::String) || term.tree->isAlias(term.begin)))
      (found.text ? found.constraints : found.text) = term;
  return found;
}

} // namespace llvmlsp
