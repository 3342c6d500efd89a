// What a newer version of MLIR means by ops that ours can parse.
#pragma once

#include "Base/Basics.h"
#include "Base/MlirVersion.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

struct NewerOps {
  /// Our verifier would have refused these calls of aliases. Each is now an
  /// indirect call.
  std::vector<mlir::Operation *> callsOfAliases;
  /// Each op has an attribute that our version cannot express, and is paired
  /// with its name.
  std::vector<std::pair<mlir::Operation *, std::string>> inexpressible;
};

/// Adapts the ops so that the attributes which `version` has, and MLIR 22 would
/// drop, take effect.
NewerOps adaptNewerOps(mlir::Operation *root, MlirVersion version);

/// Whether a call names an alias, as it may from version 23 on.
bool callsAlias(mlir::Operation *root);
constexpr unsigned kCallsAliasesVersion = 23;

} // namespace llvmlsp
