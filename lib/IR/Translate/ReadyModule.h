#pragma once

#include "Base/Target.h"
#include "Translate/Sources.h"

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
class PassInstrumentationCallbacks;
class TargetMachine;
} // namespace llvm

namespace llvmlsp {

/// A verified module, on its way to the optimiser and the backend.
struct ReadyModule {
  llvm::Module &module;
  Sources sources;
  Target target;
  /// The one function or global that was asked for, if any.
  std::optional<std::string> symbol;
  /// As in `Settings`.
  std::string relocationModel = {};

  /// Gives the module its target. Null if there is none.
  llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
  setUpMachine(unsigned level);
  /// Runs LLVM's pipeline, which must not drop `symbol` for want of a user.
  void optimise(llvm::TargetMachine *machine, unsigned level,
                llvm::PassInstrumentationCallbacks *callbacks = nullptr);
};

} // namespace llvmlsp
