#pragma once

#include "server/Cli/Options.h"

namespace llvmlsp {

extern llvm::cl::SubCommand checkCommand;
ExitStatus runCheck(Workspace &workspace);

extern llvm::cl::SubCommand translateCommand;
ExitStatus runTranslate(Workspace &workspace);

extern llvm::cl::SubCommand importCommand;
ExitStatus runImport(Workspace &workspace);

} // namespace llvmlsp
