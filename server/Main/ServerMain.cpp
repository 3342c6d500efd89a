#include "Main/ServerMain.h"

#include "Cli/Commands.h"
#include "Main/WorkerMain.h"
#include "Worker/Channel.h"
#include "Worker/WorkerProcess.h"

#include "llvm/Support/FileSystem.h"

namespace llvmlsp {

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

  return runCommandLine(argc, argv, workerProcesses(ownExecutable(argv[0])));
}

int serverMain(int argc, char **argv) { return run(argc, argv, nullptr); }

int serverMain(int argc, char **argv, const mlir::DialectRegistry &registry) {
  return run(argc, argv, &registry);
}

} // namespace llvmlsp
