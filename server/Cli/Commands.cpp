#include "Cli/Commands.h"

#include "Workspace/Workspace.h"

namespace llvmlsp {

int runCommandLine(int argc, char **argv, const WorkerFactory &createWorker) {
  handleFailuresPlainly();
  if (!parseOptions(argc, argv))
    return kCannotRun;
  Workspace workspace(createWorker);
  if (!configureFromOptions(workspace))
    return kCannotRun;
  if (checkCommand)
    return runCheck(workspace);
  if (translateCommand)
    return runTranslate(workspace);
  if (importCommand)
    return runImport(workspace);
  runLanguageServer(workspace);
}

} // namespace llvmlsp
