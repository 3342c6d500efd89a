#include "lib/Query/Sketch/InlineAsm.h"

namespace llvmlsp {

AsmTokens asmTokensOf(const Sketch &sketch, Sketch::Index op) {
  AsmTokens found;
  if (sketch.nameOf(op) != "llvm.inline_asm")
    return found;
  auto string = [&](Sketch::Index i) {
    return sketch[i].is(Token::String) ? i : Sketch::kNone;
  };
  bool isGeneric = sketch.isGeneric(op);
  if (isGeneric)
    found = {string(sketch.valueOf(op, "asm_string")),
             string(sketch.valueOf(op, "constraints"))};

  for (Sketch::Index i = sketch.ops[op].name + 1; i <= sketch.ops[op].last;
       ++i) {
    if (sketch[i].is(Token::Value))
      found.operands.push_back(i);
    else if (!isGeneric && sketch[i].is(Token::String) &&
             sketch.places[i].bracket == Sketch::kNone)
      (found.text == Sketch::kNone ? found.text : found.constraints) = i;
  }
  return found;
}

} // namespace llvmlsp
