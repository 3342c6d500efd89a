#pragma once

#include "Base/Basics.h"
#include "Base/Target.h"

#include "llvm/Support/CodeGen.h"
#include "llvm/Support/Error.h"
#include "llvm/Target/TargetOptions.h"

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace llvmlsp {

/// The backend for `target`, and `module` given its triple and, if it has none
/// of its own, its data layout. As `llc` would set it up.
llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
retarget(llvm::Module &module, const Target &target,
         llvm::CodeGenOptLevel level, llvm::TargetOptions options = {},
         std::optional<llvm::Reloc::Model> relocation = {});

} // namespace llvmlsp
