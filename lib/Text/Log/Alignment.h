#pragma once

#include "Base/Basics.h"

#include <array>

namespace llvmlsp {

constexpr uint32_t kUnmatched = std::numeric_limits<uint32_t>::max();

/// The keys by which lines are matched, from the most specific to the least.
using LineKeys = std::array<uint64_t, 4>;

/// Returns, for each line of `after`, the matching line of `before`, or
/// `kUnmatched`. Matches keep their order. A key decides only between the
/// matches that the keys before it have made, so it takes O(n log n) however
/// much has changed.
std::vector<uint32_t> alignLines(ArrayRef<LineKeys> before,
                                 ArrayRef<LineKeys> after);

} // namespace llvmlsp
