#pragma once

#include "Parse/ParsedSlice.h"
#include "Versions/Respell.h"

namespace llvmlsp {

/// How a slice is read if it is for another version of MLIR. Text that our
/// parser takes is not looked at, unless its version is known to be another.
class SliceRespelling {
public:
  SliceRespelling(const Slice &slice, Toolchain &toolchain,
                  MlirVersion version);

  /// The version, updated with what the slice itself has shown.
  MlirVersion version;
  /// This is empty until the text is respelt.
  Respelling found;

  /// Call it when MLIR has refused the text. Returns true if the text has now
  /// turned out to be newer, so that it is worth another parse.
  bool look();
  /// Finishes what edits cannot do, and adds what that shows to `found`.
  void adapt(ParsedSlice &parsed);

private:
  Respelling respellAll() const;

  const Slice &slice;
  Toolchain &toolchain;
  bool hasLooked = false;
};

} // namespace llvmlsp
