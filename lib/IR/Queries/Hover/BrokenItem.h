// Copies of a slice that does not parse, from which MLIR may still learn what
// the types of its item mean. All text that they keep stays at its offset.
#pragma once

#include "Document/Slice.h"
#include "Syntax/SyntaxTree.h"

namespace llvmlsp {

/// Returns the slice without its unpaired brackets, so that the op that holds
/// one can get a stand-in. `item` is the tree of one segment. There is no
/// result if the item has no such bracket.
std::optional<Slice> withoutUnpairedBrackets(const Slice &slice,
                                             const SyntaxTree &item);

/// Keeps only the aliases and the containers.
Slice withoutOps(const Slice &slice);

} // namespace llvmlsp
