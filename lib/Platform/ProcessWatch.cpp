#include "Platform/ProcessWatch.h"

#include "Platform/Thread.h"

#include "llvm/Support/FileSystem.h"

#include <cerrno>
#include <csignal>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <utility>
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace llvmlsp {

static bool exists(pid_t id) { return kill(id, 0) == 0 || errno != ESRCH; }

void whenProcessEnds(int64_t id, llvm::unique_function<void()> then) {
  if (id <= 0 || !std::in_range<pid_t>(id) || !exists(id))
    return;
  pollfd end = {-1, POLLIN, 0};
#ifdef SYS_pidfd_open
  end.fd = syscall(SYS_pidfd_open, static_cast<pid_t>(id), 0);
#endif
  Thread::startDetached([id, end, then = std::move(then)]() mutable {
    // Before Linux 5.3 there is nothing to wait on, so this asks every second.
    while (poll(&end, 1, end.fd < 0 ? 1000 : -1) <= 0 && exists(id)) {
    }
    then();
  });
}

void takeChildrenAlong() {
#ifdef __linux__
  pthread_atfork(nullptr, nullptr, [] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
#endif
}

std::string ownExecutable(const char *argv0) {
  // This link holds even if a new version is installed while the server runs.
  constexpr const char *kSelf = "/proc/self/exe";
  if (llvm::sys::fs::exists(kSelf))
    return kSelf;
  return llvm::sys::fs::getMainExecutable(
      argv0, reinterpret_cast<void *>(&ownExecutable));
}

} // namespace llvmlsp
