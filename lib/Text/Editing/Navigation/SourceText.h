// The ways in which an op's source is shown, in the shell and in the editor.
#pragma once

#include "Editing/Navigation/Locations.h"

#include "llvm/Support/JSON.h"

namespace llvmlsp {

/// Returns `source: a.c:3:9` for the first place of a chain, and `called from:
/// b.c:7:2` for each other.
std::string describePlace(const SourceChain &chain, size_t index);

/// Returns the source of a note's op, or nothing if it is the one that its
/// finding has.
SourceChain otherSourceAt(Offset note, const SourceChain &ofFinding,
                          LocationReader &locations);

/// Returns `[{file, line, column}]`.
llvm::json::Array sourceToJSON(const SourceChain &chain);

} // namespace llvmlsp
