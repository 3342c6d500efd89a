#pragma once

#include "Document/Slice.h"

namespace llvmlsp {

struct ValueTypes {
  struct Entry {
    /// Of a value's name, where it is defined or used. A group of results has
    /// an entry for each.
    Offset offset = 0;
    uint32_t type = 0;
  };
  std::vector<Entry> entries;
  std::vector<std::string> types;
};

/// The types of a slice's values, as far as it parses.
struct ValueTypesQuery {
  using Answer = ValueTypes;
  static constexpr bool kIsWorthKeeping = true;

  Slice slice;
};

} // namespace llvmlsp
