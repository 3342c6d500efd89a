#pragma once

#include "Base/MlirVersion.h"
#include "Syntax/TextEdit.h"

namespace llvmlsp {

class Toolchain;

struct OpGuess {
  std::string name;
  /// There are no edits for an op that has the same short name, but does not
  /// fit.
  std::vector<TextEdit> edits;
};

/// Returns the nearest ops that take the operands, results and types of the
/// unknown op whose name is at `name` in `text`, as far as `version` has them.
/// No IR may be alive.
std::vector<OpGuess> guessOps(StringRef text, Range name, Toolchain &toolchain,
                              MlirVersion version);

} // namespace llvmlsp
