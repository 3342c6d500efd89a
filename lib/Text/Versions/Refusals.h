// What our version writes, and another is known to refuse.
#pragma once

#include "Document/Document.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// Returns an error for each op in `range` of `text` that `version` refuses,
/// with a fix where its spelling is known.
std::vector<Finding> findRefusals(StringRef text, Range range,
                                  unsigned version);

/// Returns a fix that is written in our version's syntax as `version` has it.
/// Returns nothing if that version cannot take it.
std::optional<Fix> spellFor(unsigned version, const Document &document,
                            Fix fix);

} // namespace llvmlsp
