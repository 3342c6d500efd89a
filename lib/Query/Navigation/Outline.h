#pragma once

#include "lib/Query/Navigation/Symbols.h"

namespace llvmlsp {

struct OutlineEntry {
  /// A container without a name has an empty one, placed on the op's name.
  Symbol symbol;
  /// The number of entries that it is in.
  unsigned depth = 0;
};

/// The document's symbols and containers, each before those inside it.
std::vector<OutlineEntry> outline(const Document &document);

/// Whether the characters of `typed` occur in `name` in order, in either case.
bool fuzzyMatches(StringRef typed, StringRef name);

} // namespace llvmlsp
