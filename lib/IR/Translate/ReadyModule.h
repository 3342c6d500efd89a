#pragma once

#include "Codegen/BackendDriver.h"
#include "Translate/Sources.h"

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
class PassInstrumentationCallbacks;
} // namespace llvm

namespace llvmlsp {

/// A verified module, on its way to the optimiser and the backend.
struct ReadyModule {
  llvm::Module &module;
  Sources sources;
  Target target;
  /// The one function or global that was asked for, if any.
  std::optional<std::string> symbol;
  /// See `Settings`.
  std::string relocationModel;
  /// These map LLVM IR back to the ops.
  const ParsedSlice &parsed;
  const Translation &translation;

  /// Gives the module its target. Returns null if there is none.
  llvm::Expected<std::unique_ptr<BackendDriver>> setUpBackend(unsigned level);
  /// Runs LLVM's pipeline, which must not drop `symbol` for being unused.
  void optimise(const BackendDriver *driver, unsigned level,
                llvm::PassInstrumentationCallbacks *callbacks = nullptr);
};

} // namespace llvmlsp
