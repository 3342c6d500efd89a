#include "Main/ServerMain.h"

#include "Cli/Commands.h"
#include "Main/WorkerMain.h"
#include "Platform/ProcessWatch.h"

namespace llvmlsp {

static int run(int argc, char **argv, const mlir::DialectRegistry *registry) {
  runIfWorker(argc, argv, registry);
  return runCommandLine(argc, argv, processLauncher(ownExecutable(argv[0])),
                        threadLauncher(registry));
}

int serverMain(int argc, char **argv) { return run(argc, argv, nullptr); }

int serverMain(int argc, char **argv, const mlir::DialectRegistry &registry) {
  return run(argc, argv, &registry);
}

} // namespace llvmlsp
