#pragma once

#include "Base/Target.h"

namespace llvm {
class Module;
class PassInstrumentationCallbacks;
} // namespace llvm

namespace llvmlsp {

class BackendDriver;

/// Does what `opt -O<level>` does, or Triton for a target of its own. `driver`
/// may be null.
void optimise(llvm::Module &module, const BackendDriver *driver, unsigned level,
              llvm::PassInstrumentationCallbacks *callbacks = nullptr);

/// Whether the optimiser concludes that no address is in both spaces. The
/// triple must have a backend.
bool areDisjointSpaces(const std::string &triple, unsigned one, unsigned other);

/// Whether the target's alias analysis takes all memory in a space for
/// constant.
bool isConstantSpace(const std::string &triple, unsigned space);

} // namespace llvmlsp
