#include "Cli/Commands.h"

#include "Base/Printable.h"
#include "Cli/LineColumn.h"
#include "Workspace/Workspace.h"

#include "llvm/Support/WithColor.h"

namespace llvmlsp {

static llvm::cl::opt<bool> isInProcess(
    "in-process",
    llvm::cl::desc("For debugging: run MLIR and LLVM in this process"),
    llvm::cl::cat(optionCategory()),
    llvm::cl::sub(llvm::cl::SubCommand::getAll()));

/// A project file with a fault is wrong usage, though the rest of it applies.
static ExitStatus runWithProjects(Workspace &workspace,
                                  ExitStatus (*run)(Workspace &)) {
  ExitStatus status = kDone;
  workspace.projects.onFaults = [&](const Projects::Project &project) {
    Document document;
    document.replaceAll(project.text);
    for (const auto &[range, message] : project.file.faults) {
      LineColumn place = lineColumnOf({project.path, document}, range.begin);
      status = complain(project.path + ":" + Twine(place.line) + ":" +
                        Twine(place.byteColumn) + ": " + message);
    }
  };
  workspace.projects.onWarning = [](const Twine &message) {
    llvm::WithColor::warning(llvm::errs(), "mlir-llvm-lsp")
        << printable(message.str()) << '\n';
  };
  ExitStatus own = run(workspace);
  workspace.runUntil([&] { return workspace.projects.isIdle(); });
  return std::max(own, status);
}

int runCommandLine(int argc, char **argv, const Launcher &processes,
                   const Launcher &threads) {
  handleFailuresPlainly();
  if (!parseOptions(argc, argv))
    return kCannotRun;
  Workspace workspace(socketWorkers(isInProcess ? threads : processes));
  if (!configureFromOptions(workspace))
    return kCannotRun;
  for (auto [command, run] : {std::pair(&checkCommand, &runCheck),
                              {&translateCommand, runTranslate},
                              {&explainCommand, runExplain},
                              {&passesCommand, runPasses},
                              {&diffCommand, runDiff},
                              {&runCommand, runRun},
                              {&bisectCommand, runBisect},
                              {&reduceCommand, runReduce},
                              {&testCommand, runTest}})
    // The kernel frees a large document sooner, and ends the workers too.
    if (*command)
      exitAtOnce(runWithProjects(workspace, run));
  if (importCommand)
    return runImport(workspace);
  runLanguageServer(workspace);
}

} // namespace llvmlsp
