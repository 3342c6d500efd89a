#pragma once

#include "Parse/ParsedSlice.h"

#include "mlir/IR/SymbolTable.h"

namespace llvmlsp {

/// Runs MLIR's verifier on one op, without the ops in its regions.
mlir::LogicalResult verifyAlone(mlir::Operation *op,
                                mlir::SymbolTableCollection &symbols);

/// Replaces by a stand-in each invalid op that might be valid if all the
/// dialects were known. Returns false if there is no such op.
bool replaceUnverifiableOps(ParsedSlice &parsed);

} // namespace llvmlsp
