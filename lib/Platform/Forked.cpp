#include "Platform/Forked.h"

#include "Base/UpstreamMessages.h"
#include "Messages/Progress.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/ErrorHandling.h"

#include <csignal>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace llvmlsp {
namespace {

/// A worker process has its socket here. The pipe takes its place in the child,
/// which then can neither speak for the worker nor keep the socket open.
constexpr int kPipe = 3;
constexpr int kProcessorSeconds = 2;
constexpr int kWallSeconds = 60;

struct RecordHeader {
  /// This is an `Ending` for the last record, and otherwise -1.
  int32_t ending;
  uint32_t size;
};

void writeRecord(int ending, StringRef text) {
  RecordHeader header = {ending, static_cast<uint32_t>(text.size())};
  for (StringRef rest :
       {StringRef(reinterpret_cast<const char *>(&header), sizeof header),
        text})
    while (!rest.empty()) {
      ssize_t written = write(kPipe, rest.data(), rest.size());
      if (written <= 0)
        _exit(1);
      rest = rest.drop_front(written);
    }
}

// On a signal's stack, ASan would open a file before each call that does not
// return, which the sandbox refuses.
[[noreturn]] LLVM_NO_SANITIZE("address") void finish(Forked::Ending ending,
                                                     StringRef reason = "") {
  writeRecord(ending, reason);
  // The parent need not wait until the memory of this process is given back.
  close(kPipe);
  _exit(0);
}

LLVM_NO_SANITIZE("address") void onCrash(int) { finish(Forked::Crashed); }

void replaceHandlers() {
  struct sigaction action = {};
  action.sa_flags = SA_ONSTACK;
  action.sa_handler = onCrash;
  for (int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGBUS, SIGILL, SIGTRAP})
    sigaction(signal, &action, nullptr);
  // The timers end the child outright, and the parent sees which signal did.
  std::signal(SIGPROF, SIG_DFL);
  std::signal(SIGALRM, SIG_DFL);

  llvm::remove_fatal_error_handler();
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    finish(Forked::FatalError, reason);
  });
  llvm::remove_bad_alloc_error_handler();
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { finish(Forked::OverLimit); });
  std::set_new_handler([] { finish(Forked::OverLimit); });
}

[[noreturn]] void runChild(int pipe, function_ref<void(SendToParent)> work,
                           itimerval limit) {
  if (pipe != kPipe) {
    dup2(pipe, kPipe);
    close(pipe);
  }
  replaceHandlers();

  setitimer(ITIMER_PROF, &limit, nullptr);
  if (timerisset(&limit.it_value))
    alarm(kWallSeconds *
          std::max<time_t>(1, limit.it_value.tv_sec / kProcessorSeconds));
  work([](StringRef message) { writeRecord(-1, message); });
  finish(Forked::Finished);
}

/// Returns false if the pipe ends first, as when a timer has ended the child.
bool readExactly(int pipe, llvm::MutableArrayRef<char> bytes) {
  for (ssize_t count = 0; !bytes.empty(); bytes = bytes.drop_front(count))
    if (count = llvm::sys::RetryAfterSignal(-1, read, pipe, bytes.data(),
                                            bytes.size());
        count <= 0)
      return false;
  return true;
}

Forked readRecords(int pipe, function_ref<void(StringRef)> onMessage) {
  Forked result;
  RecordHeader header = {};
  while (
      readExactly(pipe, {reinterpret_cast<char *>(&header), sizeof header})) {
    std::string bytes(header.size, '\0');
    if (!readExactly(pipe, {bytes.data(), bytes.size()}))
      break;
    if (header.ending < 0) {
      if (onMessage)
        onMessage(bytes);
      result.messages.push_back(std::move(bytes));
    } else {
      result.ending = static_cast<Forked::Ending>(header.ending);
      StringRef text =
          upstream::withoutUnknownLocation(StringRef(bytes).split('\n').first);
      // What follows is a node of LLVM's, with its address.
      result.reason = upstream::isAboutUnselectableNode(text)
                          ? "it has no instruction for it"
                          : text;
    }
  }
  return result;
}

} // namespace

Fork::Fork(function_ref<void(SendToParent)> work, Patience patience) {
  itimerval limit = {};
  if (patience == Patience::Brief)
    limit.it_value.tv_sec = kProcessorSeconds;
  if (patience == Patience::Inherited)
    getitimer(ITIMER_PROF, &limit);
  std::array<int, 2> ends = {};
  child = ::pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) {
    currentProgress = {Progress::Starting};
    llvm::reportFatalUsageError(Twine(llvm::sys::StrError()));
  }
  if (child == 0) {
    close(ends[0]);
    runChild(ends[1], work, limit);
  }

  close(ends[1]);
  pipe = ends[0];
}

void finishFork() { finish(Forked::Finished); }

void yieldToParent() { std::ignore = nice(5); }

Fork::~Fork() {
  close(pipe);
  if (child < 0)
    return;
  // The sandbox refuses `kill`, which could reach whole groups of processes.
  syscall(SYS_tgkill, child, child, SIGKILL);
  llvm::sys::RetryAfterSignal(-1, waitpid, child, nullptr, 0);
}

Forked Fork::wait(function_ref<void(StringRef)> onMessage) {
  Forked result = readRecords(pipe, onMessage);
  if (result.ending != Forked::Crashed)
    return result;
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, std::exchange(child, -1), &status,
                              0);
  if (WIFSIGNALED(status) &&
      (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM))
    result.ending = Forked::OverLimit;
  return result;
}

} // namespace llvmlsp
