#include "Platform/Programs.h"

#include "Platform/Memory.h"
#include "Platform/MemoryFile.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace llvmlsp {
namespace {

/// Runs in the child, which shares its parent's memory until `execv`. Returns
/// only if that fails.
void become(const ProgramSetup &setup, char *const *words) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (auto [number, descriptor] : llvm::enumerate(setup.descriptors)) {
    dup2(descriptor, number);
    fcntl(number, F_SETFD, 0);
  }
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_DFL);
  if (setup.memoryBytes) {
    limitMemory(setup.memoryBytes);
    limitMemoryFiles();
  }
  execv(setup.path.c_str(), words);
}

/// This leaves the program unreaped, so that the id of its group cannot go to
/// another.
bool hasEnded(pid_t program) {
  siginfo_t end = {};
  return waitid(P_PID, program, &end, WEXITED | WNOWAIT | WNOHANG) != 0 ||
         end.si_pid != 0;
}

void describeEnding(int status, ProgramResult &result) {
  StringRef complaint = StringRef(result.err).ltrim().split('\n').first.rtrim();
  if (WIFSIGNALED(status)) {
    result.ending = ProgramResult::Crashed;
    result.failure = std::string("crashed: ") + strsignal(WTERMSIG(status));
  } else if (WEXITSTATUS(status) == 0) {
    result.ending = ProgramResult::Succeeded;
  } else {
    result.ending = ProgramResult::Failed;
    result.failure = complaint.empty()
                         ? "failed with status " +
                               std::to_string(WEXITSTATUS(status)) +
                               ", and gave no reason"
                         : "failed: " + complaint.str();
  }
}

/// Says why a file that exists and may be executed did not start. The system's
/// own words, such as "No such file or directory", would mislead.
std::string describeFailedStart(std::error_code error) {
  if (error == std::errc::executable_format_error)
    return "it is not a binary for this machine, and as a script it lacks a "
           "first line such as '#!/bin/sh'";
  if (error == std::errc::no_such_file_or_directory)
    return "its interpreter was not found; check its '#!' line, which must not "
           "end in a carriage return";
  return error.message();
}

} // namespace

llvm::ErrorOr<pid_t> startProgram(const ProgramSetup &setup) {
  std::vector<char *> words;
  words.reserve(setup.commandLine.size() + 1);
  for (const std::string &word : setup.commandLine)
    words.push_back(const_cast<char *>(word.c_str()));
  words.push_back(nullptr);

  // `fork` would copy the tables of all the server's memory, and `posix_spawn`
  // can set neither limits nor the signal for the parent's death.
  volatile int error = 0;
  // NOLINTNEXTLINE(bugprone-unsafe-functions)
  pid_t child = vfork();
  if (child == 0) {
    become(setup, words.data());
    error = errno;
    _exit(EXIT_FAILURE);
  }
  if (child < 0)
    return llvm::errnoAsErrorCode();
  if (error == 0)
    return child;
  endProgram(child);
  return std::error_code(error, std::generic_category());
}

int endProgram(pid_t program) {
  kill(-program, SIGKILL);
  // The program may have left its group.
  kill(program, SIGKILL);
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, program, &status, 0);
  return status;
}

ProgramResult runProgram(const Command &command,
                         function_ref<bool()> shouldStop) {
  auto notStarted = [](const Twine &reason) {
    return ProgramResult{ProgramResult::NotStarted, reason.str()};
  };
  llvm::ErrorOr<std::string> path =
      llvm::sys::findProgramByName(command.program);
  if (!path || !llvm::sys::fs::exists(*path))
    return notStarted("was not found");
  if (!llvm::sys::fs::can_execute(*path))
    return notStarted("is not a program");

  std::vector<std::string> words = {*path};
  llvm::append_range(words, command.arguments);
  ScratchFile output;
  if (!command.outputOption.empty()) {
    if (llvm::Error error = output.create("out"))
      return notStarted("has nowhere to write: " +
                        llvm::toString(std::move(error)));
    llvm::append_values(words, command.outputOption, output.path.str().str());
  }
  MemoryFile in, out, err;
  using namespace std::chrono;
  auto start = steady_clock::now();
  llvm::ErrorOr<pid_t> child =
      err.descriptor < 0 || !in.write(command.input)
          ? llvm::errnoAsErrorCode()
          : startProgram({.path = *path,
                          .commandLine = words,
                          .descriptors =
                              {in.descriptor, out.descriptor,
                               (command.mergesStreams ? out : err).descriptor},
                          .memoryBytes = command.memoryBytes});
  if (!child)
    return notStarted("cannot be started: " +
                      describeFailedStart(child.getError()));

  ProgramResult result;
  for (; !hasEnded(*child); std::this_thread::sleep_for(1ms)) {
    result.milliseconds = (steady_clock::now() - start) / 1ms;
    if ((command.milliseconds && result.milliseconds > command.milliseconds) ||
        (shouldStop && shouldStop())) {
      endProgram(*child);
      result.ending = ProgramResult::TimedOut;
      result.failure =
          llvm::formatv("did not finish in {0} s", command.milliseconds / 1000);
      return result;
    }
  }
  int status = endProgram(*child);
  result.out = out.read();
  result.err = err.read();
  describeEnding(status, result);
  return result;
}

llvm::Error ScratchFile::create(StringRef extension) {
  if (std::error_code error =
          llvm::sys::fs::createTemporaryFile("mlir-llvm-lsp", extension, path))
    return llvm::createStringError("cannot make a temporary file: " +
                                   error.message());
  remover.setFile(path);
  return llvm::Error::success();
}

static std::atomic<bool> interrupted = false;

void catchInterrupt() {
  struct sigaction action = {};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESTART | SA_RESETHAND;
  sigaction(SIGINT, &action, nullptr);
}

bool isInterrupted() { return interrupted; }

} // namespace llvmlsp
