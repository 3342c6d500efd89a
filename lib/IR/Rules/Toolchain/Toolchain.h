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

  /// Makes an item the current one.
  void enter(size_t segment) {
    reporter.enter(segment);
    item = &reporter.item();
    isSubject = reporter.inSubject();
  }
};

/// Reports `unknown-dialect` once for each dialect in each item: on one of
/// `opNames` if it can, or else on a type or an attribute. Reports `syntax` for
/// a typo such as `!lvm.ptr`.
void reportUnknownDialects(Reporter &reporter, ArrayRef<Range> opNames,
                           Toolchain &toolchain);

/// Reports `syntax`. Afterwards the current item is a subject.
void reportParseError(Reporter &reporter, const ParseError &error,
                      Toolchain &toolchain, MlirVersion version);

/// Reports `verifier` for a symbol that is defined twice, and renames the later
/// one.
void checkRedefinitions(SliceContext &context);

/// Reports `verifier` or `translation` for a missing comdat selector or
/// personality.
void checkMissingSymbols(SliceContext &context);

/// Reports `verifier`. Returns false if the slice is not valid.
bool runVerifier(SliceContext &context);

/// Reports `not-translated` for the ops that are still left when a copy has
/// been lowered.
void reportLeftovers(SliceContext &context);
/// Returns the message of `not-translated`, with the passes that do lower the
/// op if we can find them.
std::string describeLeftover(SliceContext &context, mlir::Operation *op);

/// Reports `translation` and `llvm-verifier`. It consumes the IR.
void runTranslator(SliceContext &context);

// These record what cross-item checks need.

/// Records the names on whose meaning all items must agree.
void recordSharedNames(SliceContext &context);
/// Records the names that only one item may have, for a verified op at the top
/// of a subject.
void recordItemOp(SliceContext &context, mlir::Operation *op);

/// Reports an error of MLIR's on `op`, or on the op that its location is tagged
/// with, as narrowly as the message allows.
void failWith(SliceContext &context, Code code, mlir::Diagnostic &error,
              mlir::Operation *op = nullptr);

} // namespace llvmlsp
