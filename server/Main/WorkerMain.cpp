#include "Main/WorkerMain.h"

#include "Main/LastWords.h"
#include "Messages/Wire.h"
#include "Parse/Toolchain.h"
#include "Platform/Channel.h"
#include "Platform/Memory.h"
#include "Platform/ProcessWatch.h"
#include "Platform/Thread.h"
#include "Queries/Answers.h"

#include <fcntl.h>
#include <mutex>
#include <poll.h>
#include <unistd.h>

#ifdef MLIR_LLVM_LSP_SANITIZED
#include <sanitizer/common_interface_defs.h>
#endif

namespace llvmlsp {
namespace {

/// The hidden subcommand that makes the executable a worker, and the argument
/// that lets it read files.
constexpr StringRef kWorkerCommand = "internal-worker", kMayRead = "may-read";

/// The socket's descriptor in a worker process, whose standard streams lead
/// nowhere.
constexpr int kWorkerSocket = 3;

std::unique_ptr<Toolchain> makeToolchain(const mlir::DialectRegistry *extra) {
  return extra ? std::make_unique<Toolchain>(*extra)
               : std::make_unique<Toolchain>();
}

std::string answerEncoded(StringRef request, Toolchain &toolchain) {
  currentProgress = {};
  std::string result;
  std::visit(
      [&]<typename Query>(Query &&query) {
        wire::write<typename Query::Answer>(
            result, answer(std::forward<Query>(query), toolchain));
      },
      wire::read<AnyQuery>(request));
  return result;
}

std::string sandboxFailure(FileAccess access) {
  std::error_code error = enterSandbox(access);
  return error ? "the kernel refuses its seccomp sandbox: " + error.message()
               : "";
}

/// A sanitizer opens its log when it has something to report, which the sandbox
/// would refuse. So the log is opened now, as stderr.
void openSanitizerLog() {
#ifdef MLIR_LLVM_LSP_SANITIZED
  if (const char *path = __sanitizer_get_report_path(); path && *path)
    dup2(open(path, O_WRONLY | O_APPEND), STDERR_FILENO);
  __sanitizer_set_report_path("stderr");
#endif
}

bool serveOne(Toolchain &toolchain) {
  Header header;
  std::string request;
  if (!receiveMessage(kWorkerSocket, header, request))
    return false;
  impose(header.budget);
  std::string result = answerEncoded(request, toolchain);
  impose({});
  bool isLast = toolchain.isSpent();
  return sendMessage(kWorkerSocket, {.kind = Header::Answer, .isLast = isLast},
                     result) &&
         !isLast;
}

bool isRequestComing() {
  constexpr int kPatienceMilliseconds = 20;
  pollfd request = {kWorkerSocket, POLLIN, 0};
  return poll(&request, 1, kPatienceMilliseconds) > 0;
}

[[noreturn]] void serveAsProcess(FileAccess access,
                                 const mlir::DialectRegistry *extra) {
  currentProgress = {Progress::Starting};
  brokerSocket = kWorkerSocket;
  arrangeLastWords(kWorkerSocket);
  takeChildrenAlong();
  std::unique_ptr<Toolchain> toolchain = makeToolchain(extra);
  openSanitizerLog();
  if (std::string failure = sandboxFailure(access); !failure.empty())
    die(Death::Crash, failure);
  sendMessage(kWorkerSocket, {.kind = Header::Ready}, "");

  bool holdsFreeMemory = false;
  while (serveOne(*toolchain)) {
    holdsFreeMemory |= toolchain->tidy();
    // In the middle of a series of jobs, the next one would only take the
    // memory back.
    if (holdsFreeMemory && !isRequestComing()) {
      toolchain->renewContext();
      returnFreeMemory();
      holdsFreeMemory = false;
    }
  }
  _exit(0);
}

void serveAsThread(int socket, FileAccess access,
                   const mlir::DialectRegistry *extra) {
  // Workers share LLVM's globals and ours, so they take turns.
  static std::mutex turn;
  brokerSocket = socket;
  std::unique_lock lock(turn);
  std::unique_ptr<Toolchain> toolchain = makeToolchain(extra);
  lock.unlock();
  if (std::string failure = sandboxFailure(access); !failure.empty()) {
    sendMessage(socket,
                {.kind = Header::LastWords,
                 .cause = Death::Crash,
                 .progress = {Progress::Starting}},
                failure);
    return;
  }
  sendMessage(socket, {.kind = Header::Ready}, "");
  Header header;
  for (std::string request; receiveMessage(socket, header, request);) {
    std::scoped_lock ownTurn(turn);
    sendMessage(socket, {.kind = Header::Answer},
                answerEncoded(request, *toolchain));
    toolchain->tidy();
  }
}

} // namespace

Launcher processLauncher(std::string executable) {
  return {[executable](int socket,
                       FileAccess access) -> llvm::ErrorOr<Launcher::Stop> {
    std::vector<std::string> words = {"mlir-llvm-lsp", kWorkerCommand.str()};
    if (access == FileAccess::Read)
      words.push_back(kMayRead.str());
    // The root folder takes no writes, and unlike /dev/null it exists in an
    // empty root.
    int nowhere = open("/", O_RDONLY | O_CLOEXEC);
    llvm::ErrorOr<pid_t> worker =
        nowhere < 0
            ? llvm::errnoAsErrorCode()
            : startProgram(
                  {executable, words, {nowhere, nowhere, nowhere, socket}});
    close(nowhere);
    close(socket);
    if (!worker)
      return worker.getError();
    return [worker = *worker] { endProgram(worker); };
  }};
}

void runIfWorker(int argc, char **argv, const mlir::DialectRegistry *extra) {
  if (argc >= 2 && argv[1] == kWorkerCommand)
    serveAsProcess(argc == 3 && argv[2] == kMayRead ? FileAccess::Read
                                                    : FileAccess::None,
                   extra);
}

Launcher threadLauncher(const mlir::DialectRegistry *extra) {
  return {[extra](int socket, FileAccess access) -> Launcher::Stop {
            Thread thread = Thread::start([=] {
              serveAsThread(socket, access, extra);
              close(socket);
            });
            return [thread] { thread.join(); };
          },
          /*hasLimits=*/false};
}

} // namespace llvmlsp
