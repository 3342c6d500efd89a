#pragma once

#include "Messages/Target.h"
#include "Target/TargetModel.h"

namespace llvm {
class Module;
} // namespace llvm

namespace llvmlsp {

/// Removes the attributes that a forced target replaces, so that neither rules
/// nor the translator see them.
void dropOwnTarget(mlir::Operation *root, const TargetModel &targets);

/// Writes a forced target into the translation of such ops.
void stampTarget(llvm::Module &module, const Target &target);

/// Returns the settings that the code of `module` overrides, each with the
/// code's value.
std::vector<SettingFault> overruledSettings(mlir::Operation *module,
                                            const TargetModel &targets);

} // namespace llvmlsp
