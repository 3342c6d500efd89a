// The places in the text at which a target can be added or changed.
#pragma once

#include "lib/Parse/ParsedSlice.h"
#include "lib/Target/Probe.h"

namespace llvmlsp {

/// Empty for empty syntax.
Snippet snippetOf(const ParsedSlice &parsed, Syntax syntax);

/// For a function or module with a body. Nothing where the form has no place.
std::optional<AttributeSlot> attributeSlotOf(const ParsedSlice &parsed,
                                             mlir::Operation *op);

TargetSite targetSiteOf(const ParsedSlice &parsed, mlir::Operation *function);

} // namespace llvmlsp
