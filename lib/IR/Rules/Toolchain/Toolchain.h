// The rules that relay what MLIR and LLVM say, on the text at fault.
#pragma once

#include "Messages/Plan.h"
#include "Parse/ParsedSlice.h"
#include "Rules/Reporter.h"
#include "Rules/Rule.h"

namespace llvmlsp {

/// These rules need the text, and may end the check of a whole slice.
struct SliceContext : RuleContext {
  ParsedSlice &parsed;
  Reporter &reporter;
  Toolchain &toolchain;
  Plan plan;

  /// Takes an item in hand.
  void enter(size_t segment) {
    reporter.enter(segment);
    item = &reporter.item();
    isSubject = reporter.inSubject();
  }
};

/// `unknown-dialect`, once for each dialect in each item: on one of `opNames`
/// if it can, or else on a type or an attribute. `syntax`, for such as
/// `!lvm.ptr`.
void reportUnknownDialects(Reporter &reporter, ArrayRef<Range> opNames,
                           Toolchain &toolchain);

/// `syntax`. Leaves a subject as the item in hand.
void reportParseError(Reporter &reporter, const ParseError &error,
                      Toolchain &toolchain, MlirVersion version);

/// `verifier`, for a symbol that is defined twice. Renames the later one.
void checkRedefinitions(SliceContext &context);

/// `verifier` and `translation`, for a missing comdat selector or personality.
void checkMissingSymbols(SliceContext &context);

/// `verifier`. False if the slice is not valid.
bool runVerifier(SliceContext &context);

/// `not-translated`, for what is still left when a copy has been lowered.
void reportLeftovers(SliceContext &context);
/// Its message, with the passes that do lower the op, if we can find them.
std::string describeLeftover(SliceContext &context, mlir::Operation *op);

/// `translation` and `llvm-verifier`. Consumes the IR.
void runTranslator(SliceContext &context);

// These record what cross-item checks need.

/// The names that all items must mean the same by.
void recordSharedNames(SliceContext &context);
/// What only one item may have, for a verified op at the top of a subject.
void recordItemOp(SliceContext &context, mlir::Operation *op);

/// Reports an error of MLIR's on `op`, or on the op that its location is tagged
/// with, as narrowly as the message allows.
void failWith(SliceContext &context, Code code, mlir::Diagnostic &error,
              mlir::Operation *op = nullptr);

} // namespace llvmlsp
