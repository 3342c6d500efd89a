#pragma once

#include "Parse/ParsedSlice.h"

namespace llvmlsp {

/// Makes valid IR of what the slice left out. A declaration that stands for a
/// definition gets a trivial body and loses its own references to symbols, and
/// a quarantined symbol gets a declaration that fits its first use.
void completeSlice(ParsedSlice &parsed);

/// Gives an `llvm.func`, a global or an alias a trivial body in the place of
/// its own. A function keeps its block tags.
void stubBody(ParsedSlice &parsed, mlir::Operation *op);

/// Whether the op names a symbol that the slice had to leave out.
bool namesQuarantinedSymbol(const Slice &slice, mlir::Operation *op);

} // namespace llvmlsp
