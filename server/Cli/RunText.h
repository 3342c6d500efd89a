// What the commands that run code have in common.
#pragma once

#include "Behaviour/RunComparison.h"
#include "Cli/LineColumn.h"
#include "Log/LogReader.h"
#include "Platform/Exit.h"
#include "Workspace/Running.h"
#include "Workspace/Workspace.h"

namespace llvmlsp {

using RunStarter = function_ref<Pool::Ticket(
    llvm::unique_function<void(RunReport)> done, StepCounter steps)>;

/// Waits for the run that `start` starts. A terminal shows a long one's steps.
RunReport awaitRun(Workspace &workspace, RunStarter start);

/// Prints why the run has ended, if it did not end normally.
void printFindings(llvm::raw_ostream &out, const FilePart &file,
                   const RunReport &report);

inline ExitStatus statusOf(RunComparison::Verdict verdict) {
  return std::array{kDone, kInputHasErrors, kCannotRun}[verdict];
}

/// A module that is run as a text, and is not an open file.
class RunText {
public:
  RunText(std::string name, StringRef text, Settings settings,
          std::optional<unsigned> level);
  /// Takes the module as that dump has left it.
  static llvm::Expected<std::unique_ptr<RunText>>
  ofDump(const Log &log, ArrayRef<Dump> dumps, unsigned number,
         Settings settings, std::optional<unsigned> level);

  FilePart part() const;
  bool defines(StringRef function) const {
    return findSymbol(document, function);
  }

  RunReport run(Workspace &workspace, const RunOptions &options) const;
  /// Runs the module again, to find the op that has written `spot`.
  void trace(Workspace &workspace, RunOptions options,
             const std::optional<RunSpot> &spot);
  /// Prints the op that `trace` has found, if any.
  void printWriter(llvm::raw_ostream &out, StringRef answer) const;
  /// Returns the JSON for the module's run. `answer` is empty unless two runs
  /// differ.
  llvm::json::Object toJSON(const RunReport &report, StringRef answer) const;

  const std::string name;

private:
  Document document;
  Settings settings;
  std::optional<unsigned> level;
  /// If the text is all of a dump, this has just read it.
  std::unique_ptr<LogReader> log;
  std::optional<Range> writer;
  std::string writingThread;
  bool isPrinted = false;
};

/// Returns the attributes of `run --format=json`.
llvm::json::Object runToJSON(const FilePart &file, const RunReport &report);

} // namespace llvmlsp
