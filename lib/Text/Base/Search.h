#pragma once

#include "Base/Basics.h"

#include <cstring>

namespace llvmlsp {

/// Does what `text.find(word, from)` does, but several times as fast on a long
/// text.
inline size_t findWord(StringRef text, StringRef word, size_t from = 0) {
  StringRef rest = text.substr(from);
  const void *found =
      rest.empty() ? nullptr
                   : memmem(rest.data(), rest.size(), word.data(), word.size());
  return found ? static_cast<const char *>(found) - text.data()
               : StringRef::npos;
}

} // namespace llvmlsp
