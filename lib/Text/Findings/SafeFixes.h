// Rules write their fixes for one op, and see neither comments nor the other
// users of an alias. Every fix passes through here before anyone is shown it.
#pragma once

#include "Document/Document.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// Returns `fix`, adjusted to keep every comment and to change no op except
/// `ops`. Those are the names of the ops that ask for the fix, once for each
/// time that they do.
///
/// If it edits an alias that others use too, `ops` get an edited copy of the
/// alias's value instead. Returns nothing if even that would change too much.
std::optional<Fix> makeSafe(const Document &document, Fix fix,
                            ArrayRef<Range> ops);

} // namespace llvmlsp
