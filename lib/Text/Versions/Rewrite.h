// Older syntax to today's, as edits to the text. Knows nothing of MLIR.
#pragma once

#include "Syntax/TextEdit.h"

namespace llvmlsp {

/// One thing that an older MLIR wrote differently.
struct Rewrite {
  Range range;
  /// What changed or, for an obstacle, what is missing.
  std::string message;
  std::vector<TextEdit> edits = {};
  /// By itself it is no sign of age: it may be valid today, or a plain slip.
  bool isAmbiguous = false;

  /// The text does not hold enough to be sure.
  bool isObstacle() const { return edits.empty(); }
};

/// All that is old in one chunk, in order. Takes any bytes; no two edits
/// overlap.
std::vector<Rewrite> findRewrites(StringRef chunk);

/// The edits of all of them, or none if one is an obstacle: types that the
/// others erase may be what it takes to get past it.
std::vector<TextEdit> editsOf(ArrayRef<Rewrite> rewrites);

} // namespace llvmlsp
