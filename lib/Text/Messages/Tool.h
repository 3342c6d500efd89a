#pragma once

#include "Findings/Finding.h"

namespace llvmlsp {

struct ToolVerdict {
  /// Why there is no verdict, if the tool is missing, crashes or hangs.
  std::string failure;
  std::vector<Finding> errors;
};

/// Asks the project's own `mlir-opt` to check a chunk. The answer is not
/// cached, since the tool may be rebuilt.
struct ToolQuery {
  using Answer = ToolVerdict;

  std::string tool;
  std::string text;
};

} // namespace llvmlsp
