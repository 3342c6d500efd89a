#pragma once

#include "lib/Source/Settings.h"

#include <cstdint>

namespace mlir {
class Operation;
} // namespace mlir

namespace llvmlsp {

/// The target that code is compiled for, unless its function says more.
struct ModuleTarget {
  enum Origin : uint8_t { None, FromModule, FromSettings };

  Origin origin = None;
  std::string triple;
  std::string cpu;
  /// Comma-separated, each with its sign.
  std::string features;
};

/// From the nearest module around `op` (or `op` itself) that names one, else
/// from the settings. Never the host. `op` may be null and need not be
/// verified.
ModuleTarget targetOf(mlir::Operation *op, const Settings &settings);

} // namespace llvmlsp
