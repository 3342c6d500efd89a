// Runs NVIDIA's assembler, and reads what it says.
#pragma once

#include "Messages/Explain.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

struct PtxasError {
  /// Lines count from 1.
  size_t line;
  std::string message;
};

struct PtxasVerdict {
  /// The failure is empty if the program has accepted the PTX.
  std::string failure;
  /// The errors that name a line.
  std::vector<PtxasError> errors = {};
  /// The first error that names no line.
  std::string fatalError = {};
};

/// Fails if the program cannot be run.
llvm::Expected<PtxasVerdict> checkWithPtxas(StringRef ptxas, StringRef ptx);

/// Fills in the figures of a module's functions, as `ptxas -v` gives them.
llvm::Error measureWithPtxas(StringRef ptxas, StringRef ptx,
                             std::vector<Resources> &functions);

} // namespace llvmlsp
