#pragma once

#include "Cli/Options.h"
#include "Worker/SocketWorker.h"

namespace llvmlsp {

/// Parses the command line, does what it says, and returns the exit status.
int runCommandLine(int argc, char **argv, const Launcher &processes,
                   const Launcher &threads);

/// Speaks LSP on the standard streams.
[[noreturn]] void runLanguageServer(Workspace &workspace);

extern llvm::cl::SubCommand checkCommand;
ExitStatus runCheck(Workspace &workspace);

extern llvm::cl::SubCommand translateCommand;
ExitStatus runTranslate(Workspace &workspace);

extern llvm::cl::SubCommand passesCommand;
ExitStatus runPasses(Workspace &workspace);

extern llvm::cl::SubCommand diffCommand;
ExitStatus runDiff(Workspace &workspace);

extern llvm::cl::SubCommand explainCommand;
ExitStatus runExplain(Workspace &workspace);

extern llvm::cl::SubCommand runCommand;
ExitStatus runRun(Workspace &workspace);

extern llvm::cl::SubCommand bisectCommand;
ExitStatus runBisect(Workspace &workspace);

extern llvm::cl::SubCommand reduceCommand;
ExitStatus runReduce(Workspace &workspace);

extern llvm::cl::SubCommand testCommand;
ExitStatus runTest(Workspace &workspace);

extern llvm::cl::SubCommand importCommand;
ExitStatus runImport(Workspace &workspace);

} // namespace llvmlsp
