#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// Returns the smallest range of `before` that differs from `after`, and the
/// part of `after` that takes its place.
inline std::pair<Range, StringRef> changedPart(StringRef before,
                                               StringRef after) {
  size_t prefix = std::ranges::mismatch(before, after).in1 - before.begin();
  before = before.substr(prefix);
  after = after.substr(prefix);
  while (!before.empty() && after.ends_with(before.back())) {
    before = before.drop_back();
    after = after.drop_back();
  }
  return {Range::sized(prefix, before.size()), after};
}

} // namespace llvmlsp
