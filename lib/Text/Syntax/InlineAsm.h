#pragma once

#include "Syntax/OpSyntax.h"

namespace llvmlsp {

/// The two strings of an `llvm.inline_asm`, or the aliases that stand for them.
/// Either may be empty.
struct AsmSyntax {
  Syntax text;
  Syntax constraints;
};

/// Returns empty syntax for any other op.
AsmSyntax asmSyntaxOf(OpSyntax op);

} // namespace llvmlsp
