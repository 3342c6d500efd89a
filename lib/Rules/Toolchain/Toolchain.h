// The rules that relay what MLIR and LLVM say, on the text at fault.
#pragma once

#include "lib/Rules/Rule.h"

namespace llvmlsp {

/// `syntax` and `unknown-dialect`. Leaves a subject as the item in hand.
void reportParseError(Reporter &reporter, const ParseError &error,
                      Toolchain &toolchain);

/// `verifier`, for a symbol that is defined twice. Renames the later one.
void checkRedefinitions(RuleContext &context);

/// `verifier`. False if the slice is not valid.
bool runVerifier(RuleContext &context);

/// `not-translated`, for an op inside an `llvm.func`.
void checkLeftoverOp(RuleContext &context, mlir::Operation *op);
std::string describeLeftover(mlir::Operation *op);

/// `translation`, for an element type that LLVM does not have. Makes it `i8`.
void checkElementType(RuleContext &context, mlir::Operation *op);

/// `translation` and `llvm-verifier`. Consumes the IR.
void runTranslator(RuleContext &context);

/// Records the bodies of named structs, which the workspace compares.
void summariseStructs(RuleContext &context);

/// Reports an error of MLIR's on `op`, or on the op that its location is tagged
/// with, as narrowly as the message allows.
void failWith(RuleContext &context, Code code, mlir::Diagnostic &error,
              mlir::Operation *op = nullptr);

} // namespace llvmlsp
