#include "server/ServerMain.h"

#include "server/Cli/Commands.h"
#include "server/Lsp/LspMain.h"
#include "server/Worker/WorkerMain.h"
#include "server/Workspace/Workspace.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"

namespace llvmlsp {

namespace cl = llvm::cl;

static std::string ownExecutable(const char *argv0) {
  // This link holds even if a new version is installed while the server runs.
  constexpr const char *kSelf = "/proc/self/exe";
  if (llvm::sys::fs::exists(kSelf))
    return kSelf;
  return llvm::sys::fs::getMainExecutable(
      argv0, reinterpret_cast<void *>(&ownExecutable));
}

static int run(int argc, char **argv, const mlir::DialectRegistry *registry) {
  if (argc == 2 && StringRef(argv[1]) == kWorkerCommand)
    runWorker(registry);

  cl::SetVersionPrinter([](llvm::raw_ostream &out) {
    out << "mlir-llvm-lsp " MLIR_LLVM_LSP_VERSION " (LLVM " LLVM_VERSION_STRING
           ")\n";
  });
  for (cl::SubCommand *command : cl::getRegisteredSubcommands())
    cl::HideUnrelatedOptions(optionCategory(), *command);
  if (!cl::ParseCommandLineOptions(
          argc, argv,
          "Checks LLVM-dialect MLIR and shows its LLVM IR.\n"
          "Without a subcommand, it is a language server on stdin and "
          "stdout.\n",
          &llvm::errs()))
    return kCannotRun;

  std::string executable = ownExecutable(argv[0]);
  if (!checkCommand && !translateCommand && !importCommand)
    return runLanguageServer(executable);
  Workspace workspace(executable);
  configureFromOptions(workspace);
  if (importCommand)
    return runImport(workspace);
  return checkCommand ? runCheck(workspace) : runTranslate(workspace);
}

int serverMain(int argc, char **argv) { return run(argc, argv, nullptr); }

int serverMain(int argc, char **argv, const mlir::DialectRegistry &registry) {
  return run(argc, argv, &registry);
}

} // namespace llvmlsp
