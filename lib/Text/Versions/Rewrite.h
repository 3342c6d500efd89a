// These functions rewrite other versions' syntax to ours, as edits to the text.
// They need no MLIR.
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
  /// By itself the text is not a sign of another version: it may be valid in
  /// ours, or just a typo.
  bool isAmbiguous = false;
  /// The last of the older versions that read the text as it is, or the first
  /// of the newer ones.
  unsigned version = MlirVersion::kOwn - 1;

  /// The text does not hold enough to be sure, or our version cannot express
  /// it.
  bool isObstacle() const { return edits.empty(); }
};

/// Returns the rewrites for all older syntax in one chunk, in order, if some of
/// it is a clear sign of an older version. Takes any bytes; no two edits
/// overlap.
std::vector<Rewrite> findRewrites(StringRef chunk);
/// Returns the rewrites for all older syntax in a chunk that is known to be for
/// `version`, and that this version reads.
std::vector<Rewrite> findRewrites(StringRef chunk, MlirVersion version);

/// Returns the edits of all the rewrites, or none if one is an obstacle, since
/// the types that the others erase may be needed to get past it.
std::vector<TextEdit> editsOf(ArrayRef<Rewrite> rewrites);

} // namespace llvmlsp
