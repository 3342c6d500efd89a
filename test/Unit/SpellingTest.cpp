#include "Base/Spelling.h"

#include <gtest/gtest.h>
#include <map>

namespace llvmlsp {
namespace {

std::string guess(StringRef word, ArrayRef<StringRef> candidates,
                  function_ref<bool(StringRef)> fits = nullptr) {
  return didYouMean(nearestNames(word, candidates, fits));
}

TEST(Spelling, GivesTheNearestThreeInOrder) {
  EXPECT_EQ(guess("vaddpd", {"vsubpd", "vaddsd", "vaddps", "addpd", "vadpdd"}),
            "; did you mean 'vadpdd', 'addpd' or 'vaddps'?");
  EXPECT_EQ(guess("linx", {"linux", "linux", "lynx"}),
            "; did you mean 'linux' or 'lynx'?");
  EXPECT_EQ(guess("linx", {"darwin"}), "");
}

TEST(Spelling, ReplacesNoLetterOfAShortWord) {
  EXPECT_EQ(guess("shr", {"shl", "lshr", "ashr"}),
            "; did you mean 'ashr' or 'lshr'?");
  EXPECT_EQ(guess("dbm", {"b", "dsb", "dbg", "dmb"}), "; did you mean 'dmb'?");
}

TEST(Spelling, NeverGivesTheOpposite) {
  EXPECT_EQ(guess("capture", {"nocapture"}), "");
  EXPECT_EQ(guess("no-fullfp16", {"fullfp16"}), "");
}

TEST(Spelling, LeavesOutNoiseBesideABetterGuess) {
  EXPECT_EQ(guess("SSE4_1", {"sse4.2", "sse4.1"}), "; did you mean 'sse4.1'?");
  EXPECT_EQ(guess("asm-operand-cont", {"asm-operand-ref", "asm-operand-count"}),
            "; did you mean 'asm-operand-count'?");
}

TEST(Spelling, FillsThePlacesOfThoseThatDoNotFit) {
  auto fits = [](StringRef name) { return name.back() > 'b'; };
  EXPECT_EQ(guess("addz", {"adda", "addb", "addc", "addd", "adde"}, fits),
            "; did you mean 'addc', 'addd' or 'adde'?");
}

/// Returns every word that one step makes of `word`, in the letters a to c.
std::vector<std::string> neighboursOf(const std::string &word) {
  std::vector<std::string> found;
  for (size_t at = 0; at <= word.size(); ++at) {
    for (StringRef letter : {"", "a", "b", "c"})
      for (size_t dropped : {0, 1})
        found.push_back(std::string(word).replace(at, dropped, letter));
    if (at + 1 < word.size()) {
      std::string &swapped = found.emplace_back(word);
      std::swap(swapped[at], swapped[at + 1]);
    }
  }
  return found;
}

TEST(Spelling, CountsOneStepForExactlyTheNeighbours) {
  std::string word = "abcab";
  std::map<std::string, unsigned> steps = {{word, 0}};
  for (const std::string &near : neighboursOf(word))
    steps.try_emplace(near, 1);
  for (const std::string &near : neighboursOf(word))
    for (const std::string &far : neighboursOf(near))
      steps.try_emplace(far, 2);
  for (const auto &[other, count] : steps)
    EXPECT_EQ(std::min(stepsBetween(word, other), 2U), count) << other;
}

} // namespace
} // namespace llvmlsp
