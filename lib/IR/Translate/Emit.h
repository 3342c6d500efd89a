#pragma once

#include "Messages/Listing.h"
#include "Translate/ReadyModule.h"

#include "llvm/Support/Error.h"

namespace llvm {
class GlobalValue;
} // namespace llvm

namespace llvmlsp {

class LineTable;

/// Optimises and prints. Assembly needs a target with a triple.
llvm::Expected<Listing> emit(ReadyModule &ready, const Output &output);

Listing printIr(const llvm::Module &module, const Sources &sources);

/// Runs the backend, which may end the process.
Listing printAssembly(llvm::Module &module, const BackendDriver &driver,
                      const Sources &sources, const LineTable &lines);

/// Turns `global` into a declaration. This may delete it.
void makeDeclaration(llvm::GlobalValue &global);

} // namespace llvmlsp
