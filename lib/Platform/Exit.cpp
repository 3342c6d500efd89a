#include "Platform/Exit.h"

#include "Base/Printable.h"
#include "Platform/Thread.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/WithColor.h"

#include <climits>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace llvmlsp {

constexpr StringRef kProgram = "mlir-llvm-lsp";

/// What stderr was, once `keepLogFromBlocking` has put a pipe in its place.
static int realStderr = STDERR_FILENO;

static void writeIfThereIsRoom(StringRef text) {
  // A pipe that polls as writable takes this much without blocking.
  text = text.take_front(PIPE_BUF);
  if (pollfd room = {realStderr, POLLOUT, 0}; poll(&room, 1, /*timeout=*/0) > 0)
    std::ignore = write(realStderr, text.data(), text.size());
}

ExitStatus complain(const Twine &message) {
  llvm::WithColor::error(llvm::errs(), kProgram)
      << printable(message.str()) << '\n';
  return kCannotRun;
}

void giveUp(const Twine &message) {
  // There may be no memory to allocate.
  llvm::SmallString<512> line;
  writeIfThereIsRoom(
      (kProgram + ": error: " + message + "\n").toStringRef(line));
  _exit(kCannotRun);
}

static void finishOutput() {
  llvm::errs().clear_error();
  llvm::outs().flush();
  if (std::error_code error = llvm::outs().error())
    giveUp("cannot write to stdout: " + error.message());
}

void exitAtOnce(int status) {
  finishOutput();
  _exit(status);
}

/// A closed stream's number would go to the next socket, and the output with
/// it. Opened the wrong way round, it still fails as a closed one does.
static void reserveStandardStreams() {
  for (int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(stream, F_GETFD) < 0)
      open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void handleFailuresPlainly() {
  reserveStandardStreams();
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::set_new_handler([] { giveUp("out of memory"); });
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { giveUp("out of memory"); });

  // `--help` exits by itself. The streams are made first so that they are
  // destroyed later, since they abort then if an error is left.
  llvm::outs().flush();
  llvm::errs().flush();
  std::atexit(finishOutput);
}

void keepLogFromBlocking() {
  std::array<int, 2> ends{};
  int client = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  if (client < 0 || pipe2(ends.data(), O_CLOEXEC) != 0)
    return;
  realStderr = client;
  dup2(ends[1], STDERR_FILENO);
  close(ends[1]);
  Thread::startDetached([log = ends[0]] {
    std::array<char, PIPE_BUF> buffer{};
    for (ssize_t size = 0;
         (size = read(log, buffer.data(), buffer.size())) > 0;)
      writeIfThereIsRoom({buffer.data(), static_cast<size_t>(size)});
  });
}

} // namespace llvmlsp
