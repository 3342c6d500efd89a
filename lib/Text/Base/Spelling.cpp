#include "Base/Spelling.h"

namespace llvmlsp {

std::optional<StringRef> nearestName(StringRef typed,
                                     ArrayRef<StringRef> candidates,
                                     unsigned maxDistance) {
  if (maxDistance == 0)
    maxDistance = (typed.size() + 2) / 3;
  // Ties go to the longer common prefix, and then do not depend on the order.
  std::optional<std::tuple<unsigned, size_t, StringRef>> best;
  for (StringRef candidate : candidates) {
    unsigned distance = typed.edit_distance_insensitive(
        candidate, /*AllowReplacements=*/true, maxDistance);
    size_t unmatched =
        typed.end() - std::ranges::mismatch(typed, candidate).in1;
    std::tuple rank(distance, unmatched, candidate);
    if (distance <= maxDistance && (!best || rank < *best))
      best = rank;
  }
  return best ? std::optional(std::get<StringRef>(*best)) : std::nullopt;
}

bool fuzzyMatches(StringRef typed, StringRef name) {
  for (char c : typed) {
    size_t index = name.find_insensitive(c);
    if (index == StringRef::npos)
      return false;
    name = name.drop_front(index + 1);
  }
  return true;
}

} // namespace llvmlsp
