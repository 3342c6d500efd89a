#include "Log/Alignment.h"

#include <unordered_map>

namespace llvmlsp {

namespace {

struct Match {
  uint32_t before, after;
};

/// Returns the largest subset of `matches` that is in order on both sides. The
/// matches come in the order of `after`.
std::vector<Match> longestChain(ArrayRef<Match> matches) {
  std::vector<uint32_t> ends, previous;
  for (auto [index, match] : llvm::enumerate(matches)) {
    auto place =
        std::ranges::lower_bound(ends, match.before, {}, [&](uint32_t end) {
          return matches[end].before;
        });
    previous.push_back(place == ends.begin() ? kUnmatched : place[-1]);
    if (place == ends.end())
      ends.push_back(index);
    else
      *place = index;
  }
  std::vector<Match> chain;
  for (uint32_t at = ends.empty() ? kUnmatched : ends.back(); at != kUnmatched;
       at = previous[at])
    chain.push_back(matches[at]);
  std::ranges::reverse(chain);
  return chain;
}

struct Aligner {
  ArrayRef<LineKeys> before, after;
  std::vector<uint32_t> result;

  void align(Range old, Range now, size_t key) {
    if (key == std::tuple_size_v<LineKeys>)
      return;
    while (!old.empty() && !now.empty() &&
           before[old.begin][key] == after[now.begin][key])
      result[now.begin++] = old.begin++;
    while (!old.empty() && !now.empty() &&
           before[old.end - 1][key] == after[now.end - 1][key])
      result[--now.end] = --old.end;
    if (old.empty() || now.empty())
      return;

    for (Match match : longestChain(candidates(old, now, key))) {
      align({old.begin, match.before}, {now.begin, match.after}, key + 1);
      result[match.after] = match.before;
      old.begin = match.before + 1;
      now.begin = match.after + 1;
    }
    align(old, now, key + 1);
  }

  /// Lines of one key pair up in turn, if both sides have as many of them or
  /// there is no later key to tell.
  std::vector<Match> candidates(Range old, Range now, size_t key) const {
    struct Alike {
      SmallVector<uint32_t, 1> before;
      size_t after = 0, taken = 0;
    };
    std::unordered_map<uint64_t, Alike> byKey;
    for (uint32_t line = old.begin; line < old.end; ++line)
      byKey[before[line][key]].before.push_back(line);
    for (uint32_t line = now.begin; line < now.end; ++line)
      ++byKey[after[line][key]].after;

    bool isLastKey = key + 1 == std::tuple_size_v<LineKeys>;
    std::vector<Match> matches;
    for (uint32_t line = now.begin; line < now.end; ++line)
      if (Alike &alike = byKey[after[line][key]];
          alike.taken < alike.before.size() &&
          (isLastKey || alike.after == alike.before.size()))
        matches.push_back({alike.before[alike.taken++], line});
    return matches;
  }
};

} // namespace

std::vector<uint32_t> alignLines(ArrayRef<LineKeys> before,
                                 ArrayRef<LineKeys> after) {
  Aligner aligner = {before, after, std::vector(after.size(), kUnmatched)};
  aligner.align(Range::sized(0, before.size()), Range::sized(0, after.size()),
                0);
  return std::move(aligner.result);
}

} // namespace llvmlsp
