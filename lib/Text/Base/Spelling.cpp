#include "Base/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

namespace llvmlsp {
namespace {

/// A replacement that costs two steps is no better than dropping one letter and
/// adding another.
unsigned countSteps(StringRef word, StringRef name, unsigned replacementCost) {
  auto areAlike = [&](size_t inWord, size_t inName) {
    return llvm::toLower(word[inWord - 1]) == llvm::toLower(name[inName - 1]);
  };
  // Each row holds the steps from a prefix of `word` to every prefix of `name`.
  SmallVector<unsigned, 32> row(name.size() + 1), previous(row), older(row);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= word.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= name.size(); ++j) {
      row[j] =
          std::min({previous[j] + 1, row[j - 1] + 1,
                    previous[j - 1] + (areAlike(i, j) ? 0 : replacementCost)});
      if (i > 1 && j > 1 && areAlike(i, j - 1) && areAlike(i - 1, j))
        row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

bool differOnlyInStyle(StringRef word, StringRef name) {
  return llvm::equal(llvm::make_filter_range(word, llvm::isAlnum),
                     llvm::make_filter_range(name, llvm::isAlnum),
                     [](char left, char right) {
                       return llvm::toLower(left) == llvm::toLower(right);
                     });
}

bool isNegationOf(StringRef word, StringRef name) {
  return word.consume_front_insensitive("no") && differOnlyInStyle(word, name);
}

bool endsInDigit(StringRef word) {
  return !word.empty() && llvm::isDigit(word.back());
}

/// The fields are in the order of their priority when two guesses are compared.
struct RankedName {
  unsigned steps;
  unsigned stepsWithoutReplacing;
  size_t lengthDifference;
  size_t lettersAfterCommonPrefix;
  /// `gfx90b` is nearer to `gfx90a` than to `gfx900`.
  bool onlyOneEndsInDigit;
  std::string_view name;

  auto operator<=>(const RankedName &) const = default;
};

std::optional<RankedName> rankIfNear(StringRef word, StringRef name) {
  constexpr size_t kLettersForEachStep = 3;
  size_t mostSteps = std::max<size_t>(1, word.size() / kLettersForEachStep);
  RankedName rank{0,
                  0,
                  llvm::AbsoluteDifference(word.size(), name.size()),
                  size_t(word.end() - std::ranges::mismatch(word, name).in1),
                  endsInDigit(word) != endsInDigit(name),
                  name};
  if (differOnlyInStyle(word, name))
    return rank;
  if (rank.lengthDifference > mostSteps || isNegationOf(word, name) ||
      isNegationOf(name, word))
    return std::nullopt;
  rank.stepsWithoutReplacing = countSteps(word, name, 2);
  rank.steps = word.size() > kLettersForEachStep ? stepsBetween(word, name)
                                                 : rank.stepsWithoutReplacing;
  return rank.steps <= mostSteps ? std::optional(rank) : std::nullopt;
}

} // namespace

SmallVector<StringRef, kMostGuesses>
nearestNames(StringRef word, ArrayRef<StringRef> candidates,
             function_ref<bool(StringRef)> fits) {
  SmallVector<RankedName> ranked;
  for (StringRef candidate : candidates)
    if (std::optional<RankedName> rank = rankIfNear(word, candidate))
      ranked.push_back(*rank);
  llvm::sort(ranked);
  ranked.erase(llvm::unique(ranked), ranked.end());

  SmallVector<StringRef, kMostGuesses> guesses;
  unsigned fewestSteps = 0;
  for (const RankedName &rank : ranked) {
    // Beside a much nearer guess, another is only noise.
    if (!guesses.empty() && (fewestSteps == 0 || rank.steps > fewestSteps + 1 ||
                             guesses.size() == kMostGuesses))
      break;
    if (fits && !fits(rank.name))
      continue;
    if (guesses.empty())
      fewestSteps = rank.steps;
    guesses.push_back(rank.name);
  }
  return guesses;
}

unsigned stepsBetween(StringRef word, StringRef name) {
  return countSteps(word, name, 1);
}

std::string didYouMean(ArrayRef<StringRef> guesses) {
  if (guesses.empty())
    return "";
  std::string others = llvm::join(guesses.drop_back(), "', '");
  return "; did you mean '" + others + (others.empty() ? "" : "' or '") +
         guesses.back().str() + "'?";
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
