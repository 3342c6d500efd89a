#pragma once

#include "Run/Gpu/Geometry.h"
#include "Run/Machine/Builtin.h"

namespace llvm {
class Module;
} // namespace llvm

namespace llvmlsp::run {

/// Returns the kernels, `entry` if it runs as one, and all that they may call.
SmallVector<llvm::Function *> deviceFunctionsOf(llvm::Module &module,
                                                const llvm::Function *entry);

/// Adds the calls at which a thread lets others have a turn, keeps in lockstep
/// with its warp, or orders its accesses.
void addSwitchPoints(llvm::Function &function, const Device &device);
/// Adds the calls by which lanes start each iteration of a loop together,
/// unless the function has them already.
void addRoundPoints(llvm::Function &function);

/// Makes a builtin do nothing on the host, which may call the same functions.
Builtin onlyInKernel(Builtin builtin);

/// Returns what one of those calls does, or nothing.
Builtin findSwitchPoint(StringRef name);

} // namespace llvmlsp::run
