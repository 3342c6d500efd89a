// A worker's answers to each `Question`.
#pragma once

#include "Messages/Completion.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace llvmlsp {

class Backends;
class Toolchain;

Completions completeOps(const Question &question, mlir::MLIRContext &context);
Completions completeDialectNames(StringRef typed, mlir::MLIRContext &context);

/// Within one of the LLVM dialect's types, its other types are written without
/// `!llvm.`.
Completions completeTypes(bool isWithinLlvm, mlir::MLIRContext &context);
Completions completeCases(StringRef attribute);
Completions completeValues(const CompletionQuery &query, Toolchain &toolchain);
Completions completeSyntax(const CompletionQuery &query, Toolchain &toolchain);
/// Returns what MLIR's parser expects at the end of `text`.
Completions expectedAfter(const std::string &text, mlir::MLIRContext &context);

Completions completeOpAttributes(StringRef op, mlir::MLIRContext &context);
Completions completeParamAttributes(const CompletionQuery &query,
                                    Toolchain &toolchain);
Completions completeFunctionAttributes();
Completions completePredicates(StringRef op);

// `triple` is empty where there is no target.
Completions completeTriples(Backends &backends, StringRef typed);
Completions completeCpus(Backends &backends, StringRef triple);
Completions completeFeatures(Backends &backends, StringRef typed,
                             StringRef triple);
Completions completeIntrinsics(StringRef typed, StringRef triple);
Completions completeConstraints(StringRef typed, StringRef triple);

} // namespace llvmlsp
