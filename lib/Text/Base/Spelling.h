#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

constexpr size_t kMostGuesses = 3;

/// Returns the candidates that `word` may be a typo of, nearest first, and at
/// most `kMostGuesses` of them.
///
/// An edit adds, drops or replaces a letter, or swaps two neighbours. A word
/// may be one edit away, or one for every three of its letters. No letter is
/// replaced in a word of three or fewer, since that makes another word: `shr`
/// is not `shl`. Nor is a `no` added or dropped. A candidate that differs only
/// in case and punctuation is the only result.
///
/// `fits` may be slow. It is asked only about near candidates, nearest first.
SmallVector<StringRef, kMostGuesses>
nearestNames(StringRef word, ArrayRef<StringRef> candidates,
             function_ref<bool(StringRef)> fits = nullptr);

/// Returns the edit distance between the two words, ignoring case.
unsigned stepsBetween(StringRef word, StringRef name);

/// Returns a suffix such as "; did you mean 'a' or 'b'?", or an empty string if
/// there are no guesses.
std::string didYouMean(ArrayRef<StringRef> guesses);

/// Whether the characters of `typed` occur in `name` in order, in either case.
bool fuzzyMatches(StringRef typed, StringRef name);

} // namespace llvmlsp
