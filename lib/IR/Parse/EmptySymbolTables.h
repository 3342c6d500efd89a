#pragma once

#include "Syntax/TextEdit.h"

namespace mlir {
class AsmParserState;
} // namespace mlir

namespace llvmlsp {

/// Gives a block to each empty symbol table that a reference such as `@c::@f`
/// looks into. When MLIR's parser records where symbols are used, it reads the
/// table's first block without asking whether there is one. No line moves.
std::vector<TextEdit> fillEmptySymbolTables(StringRef text);

/// Takes those blocks out again, so that the verifier sees what is written.
void emptySymbolTablesAgain(const mlir::AsmParserState &state);

} // namespace llvmlsp
