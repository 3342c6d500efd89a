#pragma once

#include "Base/Target.h"

namespace llvm {
class Module;
class PassInstrumentationCallbacks;
class TargetMachine;
} // namespace llvm

namespace llvmlsp {

/// As `opt -O<level>` does. `machine` may be null.
void optimise(llvm::Module &module, llvm::TargetMachine *machine,
              unsigned level,
              llvm::PassInstrumentationCallbacks *callbacks = nullptr);

/// Whether the optimiser holds that no address is in both spaces. The triple
/// must have a backend.
bool areDisjointSpaces(const std::string &triple, unsigned one, unsigned other);

} // namespace llvmlsp
