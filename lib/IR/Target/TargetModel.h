#pragma once

#include "Base/Settings.h"
#include "Base/Target.h"
#include "Target/Claims.h"
#include "Target/Subtarget.h"

namespace llvmlsp {

/// The one place that says what an op is compiled for.
///
/// Each of the triple, the CPU and the features comes from the first of these
/// that gives it and fits the triple: the op's function, the modules around it,
/// the settings. So a function's features replace its module's, as they do in
/// LLVM. The host is never assumed.
class TargetModel {
public:
  TargetModel(const Settings &settings, Backends &backends)
      : settings(settings), backends(backends) {}

  const Settings &settings;
  Backends &backends;

  /// `op` may be null, and need not be verified.
  Target of(mlir::Operation *op) const;
  /// Returns the target with which to set up a backend that compiles all of
  /// `module`.
  Target ofMachineFor(mlir::Operation *module) const;
  /// Whether a CPU or features that `function` names for itself would count.
  bool heedsFunction(mlir::Operation *function) const;

  /// Returns the strongest kind of claim that the settings replace at `op`,
  /// along with all weaker kinds.
  std::optional<TargetClaim::Kind> forcedAt(mlir::Operation *op) const;

  /// Returns null if LLVM has no backend for the target.
  const Subtarget *backendOf(const Target &target) const {
    return backends.find(target.triple);
  }

private:
  bool isSameArchitecture(StringRef one, StringRef other) const;
  /// Whether the backend compiles a whole module for one CPU, whatever its
  /// functions say, as NVPTX does. A function's attributes then only tell us
  /// what the module is meant for.
  bool hasOneSubtarget(const Target &target) const;
  Target merge(ArrayRef<TargetClaim> claims) const;
};

} // namespace llvmlsp
