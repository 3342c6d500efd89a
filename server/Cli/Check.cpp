#include "server/Cli/Commands.h"
#include "server/Cli/Input.h"
#include "server/Cli/TextFormat.h"

namespace llvmlsp {

namespace cl = llvm::cl;

cl::SubCommand checkCommand("check", "Report what is wrong with MLIR files");

static cl::list<std::string> paths(cl::Positional, cl::OneOrMore,
                                   cl::desc("PATH..."), cl::sub(checkCommand),
                                   cl::cat(optionCategory()));

ExitStatus runCheck(Workspace &workspace) {
  ExitStatus status = kDone;
  for (const std::string &path : paths) {
    llvm::Expected<File &> file = openInput(workspace, path);
    if (!file) {
      status = complain(llvm::toString(file.takeError()));
      continue;
    }
    workspace.runUntil([&] { return file->isComplete(); });
    for (const Diagnostic &diagnostic : file->diagnostics()) {
      if (diagnostic.severity != Severity::Hint)
        printDiagnostic(llvm::outs(), *file, diagnostic);
      if (diagnostic.severity == Severity::Error)
        status = std::max(status, kInputHasErrors);
    }
    workspace.close(std::string(file->name));
  }
  return status;
}

} // namespace llvmlsp
