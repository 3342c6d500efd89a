#include "Main/LastWords.h"

#include "Platform/Channel.h"
#include "Platform/Memory.h"

#include "llvm/Support/ErrorHandling.h"

#include <csignal>
#include <sys/time.h>
#include <unistd.h>

namespace llvmlsp {

static int serverSocket = -1;

// Before a call that does not return, ASan would look for the bounds of the
// stack in a file, which the sandbox refuses.
LLVM_NO_SANITIZE("address")
void die(Death::Cause cause, StringRef detail) {
  sendMessage(
      serverSocket,
      {.kind = Header::LastWords, .cause = cause, .progress = currentProgress},
      detail);
  _exit(1);
}

LLVM_NO_SANITIZE("address")
static void onSignal(int signal) {
  if (signal == SIGPROF)
    die(Death::Timeout, "");
  die(Death::Crash, signal == SIGSEGV   ? "segmentation fault"
                    : signal == SIGABRT ? "abort"
                    : signal == SIGFPE  ? "arithmetic fault"
                    : signal == SIGBUS  ? "bus error"
                                        : "illegal instruction");
}

void arrangeLastWords(int socket) {
  serverSocket = socket;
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

void impose(Budget budget) {
  itimerval timer = {};
  timer.it_value.tv_sec = budget.milliseconds / 1000;
  timer.it_value.tv_usec =
      static_cast<suseconds_t>(budget.milliseconds % 1000) * 1000;
  setitimer(ITIMER_PROF, &timer, nullptr);
  limitMemory(budget.memoryBytes);
}

} // namespace llvmlsp
