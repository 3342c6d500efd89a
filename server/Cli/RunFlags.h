#pragma once

#include "Cli/Options.h"
#include "Messages/Run.h"

namespace llvmlsp {

/// The options of each command that runs a function.
struct RunFlags {
  explicit RunFlags(llvm::cl::SubCommand &command);

  /// Reads the files that they name.
  llvm::Expected<RunOptions> read(StringRef function) const;

  llvm::cl::list<std::string> arguments, expectations;
  llvm::cl::opt<uint64_t> seed, steps;
  llvm::cl::opt<unsigned> vscale;
  llvm::cl::opt<double> tolerance;
  llvm::cl::opt<bool> findsLeaks;
};

} // namespace llvmlsp
