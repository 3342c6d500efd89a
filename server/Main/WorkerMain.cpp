#include "Main/WorkerMain.h"

#include "Messages/Wire.h"
#include "Parse/Toolchain.h"
#include "Platform/Memory.h"
#include "Platform/ProcessWatch.h"
#include "Platform/Thread.h"
#include "Queries/Answers.h"
#include "Worker/Channel.h"

#include "llvm/Support/ErrorHandling.h"

#include <csignal>
#include <poll.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

namespace llvmlsp {
namespace {

[[noreturn]] void die(Death::Cause cause, StringRef detail) {
  sendMessage(
      kWorkerSocket,
      {.kind = Header::LastWords, .cause = cause, .progress = currentProgress},
      detail);
  _exit(1);
}

void onSignal(int signal) {
  if (signal == SIGPROF)
    die(Death::Timeout, "");
  die(Death::Crash, signal == SIGSEGV   ? "segmentation fault"
                    : signal == SIGABRT ? "abort"
                    : signal == SIGFPE  ? "arithmetic fault"
                    : signal == SIGBUS  ? "bus error"
                                        : "illegal instruction");
}

void arrangeLastWords() {
  // A stack overflow leaves no room for the handler on the usual stack.
  static std::array<char, 1 << 16> spare;
  stack_t stack = {};
  stack.ss_sp = spare.data();
  stack.ss_size = spare.size();
  sigaltstack(&stack, nullptr);

  struct sigaction action = {};
  action.sa_handler = onSignal;
  action.sa_flags = SA_ONSTACK;
  for (int signal :
       {SIGSEGV, SIGABRT, SIGFPE, SIGBUS, SIGILL, SIGTRAP, SIGPROF})
    sigaction(signal, &action, nullptr);

  llvm::install_fatal_error_handler(
      [](void *, const char *reason, bool) { die(Death::Crash, reason); });
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { die(Death::OutOfMemory, ""); });
  std::set_new_handler([] { die(Death::OutOfMemory, ""); });
}

/// A worker that is stuck never reads its socket, and would outlive the server.
void exitWithServer() {
  llvm::Expected<Thread> watcher = Thread::tryToStart([] {
    pollfd hangup = {kWorkerSocket, /*events=*/0, 0};
    while (poll(&hangup, 1, /*timeout=*/-1) <= 0) {
    }
    _exit(0);
  });
  if (!watcher)
    die(Death::Crash, llvm::toString(watcher.takeError()));
}

void impose(Budget budget) {
  itimerval timer = {};
  timer.it_value.tv_sec = budget.milliseconds / 1000;
  timer.it_value.tv_usec =
      static_cast<suseconds_t>(budget.milliseconds % 1000) * 1000;
  setitimer(ITIMER_PROF, &timer, nullptr);
#ifndef MLIR_LLVM_LSP_SANITIZED // Sanitizers map terabytes.
  rlimit memory = {};
  getrlimit(RLIMIT_DATA, &memory);
  memory.rlim_cur = budget.memoryBytes
                        ? std::min<rlim_t>(budget.memoryBytes, memory.rlim_max)
                        : memory.rlim_max;
  setrlimit(RLIMIT_DATA, &memory);
#endif
}

bool serveOne(Toolchain &toolchain) {
  Header header;
  if (!receiveBytes(kWorkerSocket, &header, sizeof header))
    return false;
  std::string request(header.size, '\0');
  if (!receiveBytes(kWorkerSocket, request.data(), request.size()))
    return false;

  currentProgress = {};
  impose(header.budget);
  StringRef bytes = request;
  std::string result;
  std::visit(
      [&]<typename Query>(Query &&query) {
        wire::write<typename Query::Answer>(
            result, answer(std::forward<Query>(query), toolchain));
      },
      wire::read<AnyQuery>(bytes));
  impose({});
  return sendMessage(kWorkerSocket, {.kind = Header::Answer}, result);
}

bool isRequestComing() {
  constexpr int kPatienceMilliseconds = 20;
  pollfd request = {kWorkerSocket, POLLIN, 0};
  return poll(&request, 1, kPatienceMilliseconds) > 0;
}

} // namespace

void runWorker(const mlir::DialectRegistry *extra) {
  currentProgress = {Progress::Starting};
  arrangeLastWords();
  exitWithServer();
  takeChildrenAlong();
  auto toolchain = extra ? std::make_unique<Toolchain>(*extra)
                         : std::make_unique<Toolchain>();
  sendMessage(kWorkerSocket, {.kind = Header::Ready}, "");
  bool holdsFreeMemory = false;
  while (serveOne(*toolchain)) {
    holdsFreeMemory |= toolchain->tidy();
    // In the middle of a run of jobs, the next one would only take it back.
    if (holdsFreeMemory && !isRequestComing()) {
      toolchain->renewContext();
      returnFreeMemory();
      holdsFreeMemory = false;
    }
  }
  _exit(0);
}

} // namespace llvmlsp
