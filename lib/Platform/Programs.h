// The one way to run another program.
#pragma once

#include "Base/Basics.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/FileUtilities.h"

#include <sys/types.h>

namespace llvmlsp {

/// A program to run without a shell.
struct Command {
  /// A name without a `/` is looked for on `PATH`.
  std::string program;
  std::vector<std::string> arguments = {};
  std::string input = {};
  /// For a program that insists on writing a file: the option that names the
  /// file. It is given a temporary one.
  std::string outputOption = {};
  /// For both limits, 0 means none.
  uint64_t milliseconds = 0;
  uint64_t memoryBytes = 0;
  /// Its stderr goes to its stdout, as after `2>&1`.
  bool mergesStreams = false;
};

struct ProgramResult {
  enum Ending : uint8_t { Succeeded, Failed, Crashed, TimedOut, NotStarted };

  Ending ending = NotStarted;
  /// Unless the program succeeded, this is the rest of a sentence about the
  /// program, such as "was not found" or "failed: " and the first line that it
  /// printed.
  std::string failure = {};
  std::string out = {}, err = {};
  uint64_t milliseconds = 0;
};

/// Waits for the program, and ends whatever it has started. It gives up as at
/// the time limit once `shouldStop` is true.
ProgramResult runProgram(const Command &command,
                         function_ref<bool()> shouldStop = {});

struct ProgramSetup {
  std::string path;
  /// The command line starts with the program's name.
  std::vector<std::string> commandLine;
  /// These become the program's descriptors 0, 1, 2 and so on.
  std::vector<int> descriptors;
  uint64_t memoryBytes = 0;
};

/// Starts a program in a process group of its own. It is killed if the calling
/// thread ends first.
llvm::ErrorOr<pid_t> startProgram(const ProgramSetup &setup);
/// Kills such a program with its group, and returns its status as `waitpid`
/// gives it.
int endProgram(pid_t program);

/// A temporary file, which is removed with this object.
struct ScratchFile {
  llvm::Error create(StringRef extension);

  llvm::SmallString<128> path;
  llvm::FileRemover remover;
};

/// From now on, the first Ctrl+C only makes `isInterrupted` true.
void catchInterrupt();
bool isInterrupted();

} // namespace llvmlsp
