// Other versions' syntax to ours, as edits to the text. It needs no MLIR.
#pragma once

#include "Base/MlirVersion.h"
#include "Syntax/TextEdit.h"

namespace llvmlsp {

/// One thing that another version of MLIR writes differently.
struct Rewrite {
  Range range;
  /// What changed or, for an obstacle, what is missing.
  std::string message;
  std::vector<TextEdit> edits = {};
  /// By itself it is no sign of another version: it may be valid in ours, or a
  /// plain slip.
  bool isAmbiguous = false;
  /// The last of the older versions that read the text as it is, or the first
  /// of the newer ones.
  unsigned version = MlirVersion::kOwn - 1;

  /// The text does not hold enough to be sure, or our version cannot express
  /// it.
  bool isObstacle() const { return edits.empty(); }
};

/// Returns all that is old in one chunk, in order, if that shows the chunk's
/// age. Takes any bytes; no two edits overlap.
std::vector<Rewrite> findRewrites(StringRef chunk);
/// Returns all that is old in a chunk that is known to be for `version`, and
/// that this version reads.
std::vector<Rewrite> findRewrites(StringRef chunk, MlirVersion version);

/// The edits of all of them, or none if one is an obstacle: types that the
/// others erase may be what it takes to get past it.
std::vector<TextEdit> editsOf(ArrayRef<Rewrite> rewrites);

} // namespace llvmlsp
