#include "Main/ServerMain.h"

#include "Cli/Commands.h"
#include "Main/WorkerMain.h"
#include "Platform/ProcessWatch.h"
#include "Worker/Channel.h"
#include "Worker/WorkerProcess.h"

namespace llvmlsp {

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
