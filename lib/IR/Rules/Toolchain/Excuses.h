#pragma once

#include "Parse/ParsedSlice.h"

#include "mlir/IR/SymbolTable.h"

namespace llvmlsp {

/// What MLIR's verifier asks of one op, but for the ops in its regions.
mlir::LogicalResult verifyAlone(mlir::Operation *op,
                                mlir::SymbolTableCollection &symbols);

/// Puts a stand-in for each invalid op that may be valid to a tool which knows
/// all of the dialects. False if there is none.
bool excuseInvalidOps(ParsedSlice &parsed);

} // namespace llvmlsp
