#pragma once

#include "Cli/Options.h"
#include "Messages/Run.h"

namespace llvmlsp {

/// The options of each command that runs a function.
struct RunFlags {
  explicit RunFlags(llvm::cl::SubCommand &command);

  /// Returns the options, after reading the files that they name.
  llvm::Expected<RunOptions> read(StringRef function) const;
  /// Returns the options that are given, as words of a command line.
  std::vector<std::string> words() const;

  llvm::cl::list<std::string> arguments, expectations;
  llvm::cl::opt<uint64_t> seed, steps;
  llvm::cl::opt<std::string> grid, block;
  llvm::cl::opt<unsigned> sharedBytes, vscale;
  llvm::cl::opt<double> tolerance;
  llvm::cl::opt<bool> findsLeaks;
};

inline std::optional<unsigned>
valueIfGiven(const llvm::cl::opt<unsigned> &option) {
  return option.getNumOccurrences() ? std::optional<unsigned>(option)
                                    : std::nullopt;
}

} // namespace llvmlsp
