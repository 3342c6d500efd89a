#pragma once

#include "Base/Target.h"
#include "Messages/Listing.h"
#include "Translate/Sources.h"
#include "Translate/Translation.h"

#include "llvm/Support/Error.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace llvmlsp {

class LineTable;

/// Optimises and prints a verified module, which it may change. Assembly needs
/// a target with a triple.
llvm::Expected<Listing> emit(llvm::Module &module, Sources sources,
                             const Output &output, const Target &target,
                             Purpose purpose);

Listing printIr(const llvm::Module &module, const Sources &sources);

Listing printAssembly(StringRef text, const llvm::Module &module,
                      const llvm::TargetMachine &machine,
                      const Sources &sources, const LineTable &lines);

/// Leaves only a declaration of `global`, which may delete it.
void makeDeclaration(llvm::GlobalValue &global);

} // namespace llvmlsp
