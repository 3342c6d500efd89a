#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// The candidate that `typed` is most likely a slip for, if one is close:
/// within `maxDistance` edits, or by default a third of its length.
std::optional<StringRef> nearestName(StringRef typed,
                                     ArrayRef<StringRef> candidates,
                                     unsigned maxDistance = 0);

/// Whether the characters of `typed` occur in `name` in order, in either case.
bool fuzzyMatches(StringRef typed, StringRef name);

} // namespace llvmlsp
