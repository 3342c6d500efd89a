// Running a backend on a whole module, in this process, which it may end.
#pragma once

#include "Base/Basics.h"

namespace llvm {
class MachineFunction;
class MachineInstr;
class Module;
class TargetMachine;
} // namespace llvm

namespace llvmlsp {

/// Is told what the backend prints. Either part may be null.
struct AssemblyWatcher {
  /// With the bytes of the assembly that it became.
  function_ref<void(const llvm::MachineInstr &, Range)> onInstruction = {};
  function_ref<void(const llvm::MachineFunction &)> onFunction = {};
};

/// The module's assembly. The backend's first error is a fatal one.
std::string runBackend(llvm::Module &module, llvm::TargetMachine &machine,
                       AssemblyWatcher watcher = {});

} // namespace llvmlsp
