// What a newer version of MLIR means by ops that ours can parse.
#pragma once

#include "Base/Basics.h"
#include "Base/MlirVersion.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

struct NewerOps {
  /// Our verifier would have refused these. Each is now an indirect call.
  std::vector<mlir::Operation *> callsOfAliases;
  /// Each has an attribute that our version cannot express, which is named.
  std::vector<std::pair<mlir::Operation *, std::string>> inexpressible;
};

/// Gives the attributes that `version` has, and ours would drop, their meaning.
NewerOps adaptNewerOps(mlir::Operation *root, MlirVersion version);

/// Whether a call names an alias, as it may from version 23 on.
bool callsAlias(mlir::Operation *root);
constexpr unsigned kCallsAliasesVersion = 23;

} // namespace llvmlsp
