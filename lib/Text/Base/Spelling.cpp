#include "Base/Spelling.h"

namespace llvmlsp {

static bool differsBySwap(StringRef typed, StringRef name) {
  size_t at = std::ranges::mismatch(typed, name).in1 - typed.begin();
  return typed.size() == name.size() && at + 1 < typed.size() &&
         typed[at] == name[at + 1] && typed[at + 1] == name[at] &&
         typed.substr(at + 2) == name.substr(at + 2);
}

std::optional<StringRef> nearestName(StringRef typed,
                                     ArrayRef<StringRef> candidates,
                                     unsigned maxDistance) {
  if (maxDistance == 0)
    maxDistance = (typed.size() + 2) / 3;
  // Ties go to a swap of two letters, then to the longer common prefix, and
  // then do not depend on the order.
  std::optional<std::tuple<unsigned, size_t, StringRef>> best;
  for (StringRef candidate : candidates) {
    unsigned distance = typed.edit_distance_insensitive(
        candidate, /*AllowReplacements=*/true, maxDistance);
    size_t unmatched =
        typed.end() - std::ranges::mismatch(typed, candidate).in1;
    if (differsBySwap(typed, candidate)) {
      distance = 1;
      unmatched = 0;
    }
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
