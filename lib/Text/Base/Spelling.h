#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

constexpr size_t kMostGuesses = 3;

/// Returns the candidates that `word` may be a slip for, nearest first, and at
/// most `kMostGuesses` of them.
///
/// A step adds, drops or replaces a letter, or swaps two neighbours. A word may
/// be one step away, or one for every three of its letters. No letter is
/// replaced in a word of three or fewer, since that makes another word: `shr`
/// is not `shl`. Nor is a `no` added or dropped. A candidate that differs only
/// in case and punctuation is the only result.
///
/// `fits` may be slow. It is asked only about near candidates, nearest first.
SmallVector<StringRef, kMostGuesses>
nearestNames(StringRef word, ArrayRef<StringRef> candidates,
             function_ref<bool(StringRef)> fits = nullptr);

/// Returns the number of steps from one word to the other, ignoring case.
unsigned stepsBetween(StringRef word, StringRef name);

/// Returns such as "; did you mean 'a' or 'b'?", and nothing for no guesses.
std::string didYouMean(ArrayRef<StringRef> guesses);

/// Whether the characters of `typed` occur in `name` in order, in either case.
bool fuzzyMatches(StringRef typed, StringRef name);

} // namespace llvmlsp
