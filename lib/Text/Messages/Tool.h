#pragma once

#include "Findings/Finding.h"

namespace llvmlsp {

struct ToolVerdict {
  /// Why there is none, if the tool is missing, crashes or hangs.
  std::string failure;
  std::vector<Finding> errors;
};

/// What the project's own `mlir-opt` says of a chunk. It is not kept, since the
/// tool may be rebuilt.
struct ToolQuery {
  using Answer = ToolVerdict;

  std::string tool;
  std::string text;
};

} // namespace llvmlsp
