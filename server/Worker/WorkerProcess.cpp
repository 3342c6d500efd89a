#include "Worker/WorkerProcess.h"

#include "Platform/Exit.h"
#include "Worker/Channel.h"

#include "llvm/Support/Errno.h"

#include <csignal>
#include <fcntl.h>
#include <mutex>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern "C" char **environ; // NOLINT(readability-redundant-declaration): POSIX

namespace llvmlsp {
namespace {

/// Cancelled work gets this long to finish, as a new worker costs about as
/// much.
constexpr int kGraceMilliseconds = 50;
/// The worker times itself; this catches one that is stopped or deadlocked.
constexpr uint64_t kWallClockFactor = 10;
/// And this, one that stops in the middle of a message.
constexpr timeval kLongestStall = {30, 0};

class WorkerProcess : public Worker {
public:
  explicit WorkerProcess(std::string executable)
      : executable(std::move(executable)) {}
  WorkerProcess(const WorkerProcess &) = delete;
  ~WorkerProcess() override { stop(); }

  // A failure shows again, with its reason, when the worker is needed.
  void warmUp() override { std::ignore = start(); }
  Outcome<std::string> call(StringRef request, Budget budget,
                            const std::atomic<bool> &isCancelled) override;

private:
  /// Does nothing if it runs already.
  std::error_code start();
  void stop();
  Outcome<std::string> attempt(StringRef request, Budget budget,
                               const std::atomic<bool> &isCancelled);
  bool receive(Header &header, std::string &bytes) const;

  std::string executable;
  pid_t pid = 0;
  int socket = -1;
  /// It has said that it is.
  bool isReady = false;
};

std::error_code WorkerProcess::start() {
  if (pid != 0)
    return {};
  // No other worker may inherit these, or a death would go unnoticed.
  static std::mutex spawning;
  std::scoped_lock lock(spawning);
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    return llvm::errnoAsErrorCode();
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  for (int direction : {SO_SNDTIMEO, SO_RCVTIMEO})
    setsockopt(ends[0], SOL_SOCKET, direction, &kLongestStall,
               sizeof kLongestStall);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], kWorkerSocket);
  // It takes no writes, and unlike /dev/null it is there in an empty root.
  const char *nowhere = "/";
  for (int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, stream, nowhere, O_RDONLY, 0);
  std::string name = "mlir-llvm-lsp", command = kWorkerCommand;
  std::array<char *, 3> arguments = {name.data(), command.data(), nullptr};
  int error = posix_spawn(&pid, executable.c_str(), &actions, nullptr,
                          arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket = ends[0];
  if (error != 0) {
    pid = 0;
    close(socket);
  }
  return {error, std::generic_category()};
}

void WorkerProcess::stop() {
  if (pid == 0)
    return;
  kill(pid, SIGKILL);
  llvm::sys::RetryAfterSignal(-1, waitpid, std::exchange(pid, 0), nullptr, 0);
  close(socket);
  isReady = false;
}

bool WorkerProcess::receive(Header &header, std::string &bytes) const {
  if (!receiveBytes(socket, &header, sizeof header))
    return false;
  bytes.resize(header.size);
  return receiveBytes(socket, bytes.data(), bytes.size());
}

Outcome<std::string>
WorkerProcess::attempt(StringRef request, Budget budget,
                       const std::atomic<bool> &isCancelled) {
  Death death = {.progress = {Progress::Starting},
                 .budget = budget,
                 .detail = "it ended without a word"};
  if (std::error_code error = start()) {
    death.detail = error.message();
    return death;
  }
  Header header;
  std::string bytes;
  if (!isReady && !receive(header, bytes))
    return death;
  if (header.kind == Header::LastWords)
    return Death{header.cause, header.progress, budget, std::move(bytes)};
  isReady = true;

  death = {.budget = budget, .detail = "killed from outside"};
  if (!sendMessage(socket, {.budget = budget}, request))
    return death;

  pollfd reply = {socket, POLLIN, 0};
  for (uint64_t waited = 0; poll(&reply, 1, kGraceMilliseconds) <= 0;
       waited += kGraceMilliseconds) {
    if (budget.milliseconds && waited > kWallClockFactor * budget.milliseconds)
      return Death{.cause = Death::Timeout,
                   .budget = budget,
                   .detail = "it left no last words"};
    if (isCancelled)
      return death;
  }

  if (!receive(header, bytes))
    return death;
  if (header.kind == Header::Answer)
    return bytes;
  return Death{header.cause, header.progress, budget, std::move(bytes)};
}

/// A worker that was killed from outside is replaced, and asked once more.
Outcome<std::string> WorkerProcess::call(StringRef request, Budget budget,
                                         const std::atomic<bool> &isCancelled) {
  for (bool isRetry = false;; isRetry = true) {
    Outcome<std::string> outcome = attempt(request, budget, isCancelled);
    const auto *death = std::get_if<Death>(&outcome);
    if (death)
      stop();
    if (death && death->cause == Death::Killed && !isRetry && !isCancelled)
      continue;
    // That says nothing about the input, and no other query would fare better.
    if (death && death->progress.stage == Progress::Starting && !isCancelled)
      giveUp("cannot start a worker process: " +
             (death->cause == Death::OutOfMemory ? "out of memory"
                                                 : death->detail));
    return outcome;
  }
}

} // namespace

WorkerFactory workerProcesses(std::string executable) {
  return [executable = std::move(executable)] {
    return std::make_unique<WorkerProcess>(executable);
  };
}

} // namespace llvmlsp
