#pragma once

#include "Document/Slice.h"

namespace llvmlsp {

struct ValueTypes {
  struct Entry {
    /// The offset of a value's name, where it is defined or used. A group of
    /// results has an entry for each result.
    Offset offset = 0;
    uint32_t type = 0;
  };
  std::vector<Entry> entries;
  std::vector<std::string> types;
};

/// Asks for the types of a slice's values, as far as the slice parses.
struct ValueTypesQuery {
  using Answer = ValueTypes;
  static constexpr bool kIsWorthKeeping = true;

  Slice slice;
};

} // namespace llvmlsp
