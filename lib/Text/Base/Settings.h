#pragma once

#include <string>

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

  bool operator==(const Settings &) const = default;
};

} // namespace llvmlsp
