// The checks of mlir-llvm-lsp, for use inside a compiler. They report through
// MLIR's diagnostics, at the ops' locations, with the rule's code in brackets
// at the end of each message.
#pragma once

#include "mlir/IR/BuiltinOps.h"

#include <memory>
#include <string>
#include <vector>

namespace mlir {
class Pass;
class PassInstrumentation;
} // namespace mlir

namespace llvmlsp {

struct CheckOptions {
  /// Each of these three applies where the code does not say otherwise.
  std::string triple;
  std::string cpu;
  /// The features are separated by commas, and each has its sign.
  std::string features;
  /// The codes of rules that are not to be reported.
  std::vector<std::string> disabledRules;
  bool warningsAreErrors = false;
};

/// Fails if it reported an error, as it does for options that are wrong. It
/// leaves `module` as it is, keeps no state, and may run on several threads at
/// once. `module` need not be verified.
mlir::LogicalResult checkModule(mlir::ModuleOp module,
                                const CheckOptions &options = {});

/// Creates a pass that runs `checkModule`, and fails if that does.
std::unique_ptr<mlir::Pass> createCheckPass(const CheckOptions &options = {});
/// Makes the pass known to `mlir-opt` and to pass pipelines, as
/// `check-llvm-dialect`.
void registerCheckPass();

/// Checks after every pass, and reports each finding once, with the name of the
/// pass that it first appeared after. An error fails that pass.
std::unique_ptr<mlir::PassInstrumentation>
createCheckInstrumentation(const CheckOptions &options = {});

} // namespace llvmlsp
