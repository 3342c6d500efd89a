#pragma once

#include "Document/Item.h"

namespace llvmlsp {

/// Whether a chunk has as many `{` as `}`. Only if it has not may indentation
/// say where a brace is missing or extra.
enum class Braces : uint8_t { Balanced, Unbalanced };

inline Braces bracesWith(int32_t openBraces) {
  return openBraces == 0 ? Braces::Balanced : Braces::Unbalanced;
}

/// How many more `{` than `}` there are in `text`, which starts between tokens.
int32_t countOpenBraces(StringRef text);

/// Cuts the first item off `text`, which must not be empty.
///
/// Where an item ends depends only on `braces`, on its own text, and on what
/// follows up to the end of the line of the second token, so an edit needs only
/// a local re-cut. When in doubt it does not cut: two ops in one item are still
/// checked right.
Item cutItem(StringRef text, Braces braces = Braces::Unbalanced);

/// Returns all of `text` as one item that holds no code.
Item opaqueItem(std::string text);

/// Returns all the items of some whole chunks, as repeated calls of `cutItem`
/// give them. A long text is shared out between threads.
std::vector<Item> cutAll(StringRef text);

} // namespace llvmlsp
