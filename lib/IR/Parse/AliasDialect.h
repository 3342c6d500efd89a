#pragma once

#include "mlir/AsmParser/AsmParserState.h"

namespace llvmlsp {

/// Lends the aliases that one run of MLIR's parser has read to other runs in
/// the same context. There, `#a = #_alias.a` gives `#a` its value without
/// parsing that again, and a `distinct` attribute keeps its identity.
constexpr llvm::StringLiteral kAliasDialectPrefix = "_alias.";

/// `lender` must stay as it is for as long as those runs last. Null ends
/// the loan.
void lendAliases(mlir::MLIRContext &context,
                 const mlir::AsmParserState *lender);

} // namespace llvmlsp
