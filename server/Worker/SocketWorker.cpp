#include "Worker/SocketWorker.h"

#include "Messages/Wire.h"
#include "Platform/Channel.h"
#include "Platform/Exit.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace llvmlsp {
namespace {

/// Cancelled work gets this long to finish, as a new worker costs about as
/// much.
constexpr int kGraceMilliseconds = 50;
/// The worker times itself; this catches one that is stopped or deadlocked.
constexpr uint64_t kWallClockFactor = 10;
/// This catches a worker that stops in the middle of a message.
constexpr timeval kLongestStall = {30, 0};

class SocketWorker : public Worker {
public:
  explicit SocketWorker(Launcher launcher) : launcher(std::move(launcher)) {}
  SocketWorker(const SocketWorker &) = delete;
  ~SocketWorker() override { stop(); }

  // A failure shows again, with its reason, when the worker is needed.
  void warmUp() override { std::ignore = start(FileAccess::None); }
  void recover() override {
    if (!isSpent)
      return;
    stop();
    warmUp();
  }
  Outcome<std::string> call(const Request &request,
                            const std::atomic<bool> &isCancelled) override;

private:
  /// Does nothing if the worker runs already, in a sandbox of that kind.
  std::error_code start(FileAccess wanted);
  void stop();
  Outcome<std::string> attempt(const Request &request,
                               const std::atomic<bool> &isCancelled);
  Outcome<std::string> awaitAnswer(const Request &request,
                                   const std::atomic<bool> &isCancelled);

  Launcher launcher;
  /// This is null unless the worker is running.
  Launcher::Stop end;
  int socket = -1;
  FileAccess access = FileAccess::None;
  /// The worker has said that it is ready.
  bool isReady = false;
  /// The worker has said that it exits after its latest answer.
  bool isSpent = false;
};

std::error_code SocketWorker::start(FileAccess wanted) {
  if (end && access == wanted)
    return {};
  stop();
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return llvm::errnoAsErrorCode();
  if (launcher.hasLimits)
    for (int direction : {SO_SNDTIMEO, SO_RCVTIMEO})
      setsockopt(ends[0], SOL_SOCKET, direction, &kLongestStall,
                 sizeof kLongestStall);
  llvm::ErrorOr<Launcher::Stop> started = launcher.start(ends[1], wanted);
  if (!started) {
    close(ends[0]);
    return started.getError();
  }
  end = std::move(*started);
  socket = ends[0];
  access = wanted;
  return {};
}

void SocketWorker::stop() {
  if (!end)
    return;
  close(socket);
  std::exchange(end, nullptr)();
  isReady = isSpent = false;
}

Outcome<std::string>
SocketWorker::attempt(const Request &request,
                      const std::atomic<bool> &isCancelled) {
  Death death = {.progress = {Progress::Starting},
                 .budget = request.budget,
                 .detail = "it ended without a word"};
  if (std::error_code error = start(request.grants.access)) {
    death.detail = error.message();
    return death;
  }
  Header header;
  std::string bytes;
  if (!isReady && !receiveMessage(socket, header, bytes))
    return death;
  if (header.kind == Header::LastWords)
    return Death{header.cause, header.progress, request.budget, bytes};
  isReady = true;

  // If the worker is gone, that shows when its answer is read.
  sendMessage(socket, {.budget = request.budget}, request.bytes);
  return awaitAnswer(request, isCancelled);
}

Outcome<std::string>
SocketWorker::awaitAnswer(const Request &request,
                          const std::atomic<bool> &isCancelled) {
  const Budget &budget = request.budget;
  Death killed = {.budget = budget, .detail = "killed from outside"};
  for (uint64_t waited = 0;;) {
    if (pollfd news = {socket, POLLIN, 0};
        poll(&news, 1, kGraceMilliseconds) <= 0) {
      waited += kGraceMilliseconds;
      if (launcher.hasLimits && budget.milliseconds && !budget.isWaitedFor &&
          waited > kWallClockFactor * budget.milliseconds)
        return Death{.cause = Death::Timeout,
                     .budget = budget,
                     .detail = "it left no last words"};
      if (isCancelled)
        return killed;
      continue;
    }

    Header header;
    std::string bytes, reply;
    if (!receiveMessage(socket, header, bytes))
      return killed;
    isSpent = header.isLast;
    if (header.kind == Header::Answer)
      return bytes;
    StringRef rest = bytes;
    if (header.kind == Header::Steps) {
      if (request.steps)
        *request.steps = wire::read<uint64_t>(rest);
      if (isCancelled)
        return killed;
      continue;
    }
    if (header.kind == Header::Run)
      wire::write(reply,
                  request.grants.run(wire::read<Command>(rest), isCancelled));
    else if (header.kind == Header::Read)
      wire::write(reply, request.grants.read(bytes));
    else
      return Death{header.cause, header.progress, budget, std::move(bytes)};
    // A program that was stopped early has given no verdict to keep.
    if (isCancelled)
      return killed;
    sendMessage(socket, {.kind = Header::Answer}, reply);
  }
}

/// A worker that was killed from outside is replaced, and asked once more.
Outcome<std::string> SocketWorker::call(const Request &request,
                                        const std::atomic<bool> &isCancelled) {
  for (bool isRetry = false;; isRetry = true) {
    Outcome<std::string> outcome = attempt(request, isCancelled);
    const auto *death = std::get_if<Death>(&outcome);
    if (death)
      stop();
    if (death && death->cause == Death::Killed && !isRetry && !isCancelled)
      continue;
    // A failure to start says nothing about the input, and no other query would
    // fare better.
    if (death && death->progress.stage == Progress::Starting && !isCancelled)
      giveUp("cannot start a worker process: " +
             (death->cause == Death::OutOfMemory ? "out of memory"
                                                 : death->detail));
    return outcome;
  }
}

} // namespace

WorkerFactory socketWorkers(Launcher launcher) {
  return [launcher = std::move(launcher)] {
    return std::make_unique<SocketWorker>(launcher);
  };
}

} // namespace llvmlsp
