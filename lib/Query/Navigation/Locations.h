#pragma once

#include "lib/Source/Document.h"

namespace llvmlsp {

/// A `"file":line:column` in a `loc(...)`.
struct SourceLocation {
  /// Where it is written, or the name of an alias that leads to it.
  Range range;
  std::string file;
  /// Both count from 1, and are 0 where they are not known.
  unsigned line = 0;
  unsigned column = 0;
};

/// Those in the items that overlap `range`, in order.
std::vector<SourceLocation> findLocations(const Document &document,
                                          Range range);

/// Those of the op whose name is at `offset`.
std::vector<SourceLocation> locationsOfOpAt(const Document &document,
                                            Offset offset);

} // namespace llvmlsp
