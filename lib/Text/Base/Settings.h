#pragma once

#include <string>
#include <vector>

namespace llvmlsp {

/// What the user has set that can change a slice's results.
struct Settings {
  /// Each of these three holds where the code does not say otherwise.
  std::string triple;
  std::string cpu;
  /// Comma-separated, each with its sign.
  std::string features;
  /// Replaces the default lowering to the LLVM dialect.
  std::string passPipeline;
  /// Files of LLVM IR or bitcode to take undefined symbols from.
  std::vector<std::string> link = {};
  /// The project's own `mlir-opt`, if it may be run.
  std::string tool = {};
  /// The options that a `RUN:` line gives it, not yet sifted.
  std::vector<std::string> toolOptions = {};

  /// NVIDIA's assembler, if it may be run.
  std::string ptxas = {};
  /// The triple, CPU and features above replace the code's own.
  bool forcesTarget = false;
  /// "static" or "pic". Empty for the target's default.
  std::string relocationModel = {};
  /// If it is not empty, the linked files must lie within this folder, since a
  /// project file that is not trusted has named them.
  std::string linkFolder = {};
  /// Not the user's: a check leaves the translator to a translation that runs
  /// beside it.
  bool skipsTranslator = false;

  bool operator==(const Settings &) const = default;
};

inline bool isRelocationModel(const std::string &name) {
  return name.empty() || name == "static" || name == "pic";
}

} // namespace llvmlsp
