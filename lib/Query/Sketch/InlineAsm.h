#pragma once

#include "lib/Query/Sketch/Sketch.h"

namespace llvmlsp {

/// The tokens of an `llvm.inline_asm`, in custom or generic form. Any may be
/// none.
struct AsmTokens {
  Sketch::Index text = Sketch::kNone;
  Sketch::Index constraints = Sketch::kNone;
  SmallVector<Sketch::Index> operands = {};
};

/// All none for any other op.
AsmTokens asmTokensOf(const Sketch &sketch, Sketch::Index op);

} // namespace llvmlsp
