#pragma once

#include "Base/Basics.h"

#include <array>

namespace llvmlsp {

constexpr uint32_t kUnmatched = std::numeric_limits<uint32_t>::max();

/// What a line is like, from the most telling key to the least.
using LineKeys = std::array<uint64_t, 4>;

/// For each line of `after`, the line of `before` that it is, or `kUnmatched`.
/// Matches keep their order. A key decides only between the matches that the
/// keys before it have made, so it takes O(n log n) however much has changed.
std::vector<uint32_t> alignLines(ArrayRef<LineKeys> before,
                                 ArrayRef<LineKeys> after);

} // namespace llvmlsp
