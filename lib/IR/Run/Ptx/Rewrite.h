// Turns inline PTX into LLVM IR, so that the interpreter can run it.
#pragma once

#include "Run/Machine/Builtin.h"

namespace llvmlsp {
struct Sources;
} // namespace llvmlsp

namespace llvmlsp::run {

/// Replaces each asm statement, and gives the new instructions its range. An
/// instruction that LLVM IR has no form for becomes a call of
/// `llvm.run.ptx.<opcode>`. One that cannot be read ends the run if it is
/// reached.
void rewriteInlinePtx(ArrayRef<llvm::Function *> functions, Sources &sources);

/// Returns what ends a run at a call that the rewrite has made, or nothing for
/// any other function. It is asked last, after every finder that may implement
/// the call.
Builtin findPtxRefusal(const llvm::Function &declaration);

} // namespace llvmlsp::run
