#pragma once

#include "lib/Source/Basics.h"

namespace llvmlsp {

/// The candidate that `typed` is most likely a slip for, if one is close:
/// within `maxDistance` edits, or by default a third of its length.
std::optional<StringRef> nearestName(StringRef typed,
                                     ArrayRef<StringRef> candidates,
                                     unsigned maxDistance = 0);

} // namespace llvmlsp
