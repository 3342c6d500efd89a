#include "Platform/ProcessWatch.h"

#include "Platform/Thread.h"

#include <cerrno>
#include <csignal>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <utility>

namespace llvmlsp {

static bool exists(pid_t id) { return kill(id, 0) == 0 || errno != ESRCH; }

void whenProcessEnds(int64_t id, llvm::unique_function<void()> then) {
  if (id <= 0 || !std::in_range<pid_t>(id) || !exists(id))
    return;
  pollfd end = {-1, POLLIN, 0};
#ifdef SYS_pidfd_open
  end.fd = syscall(SYS_pidfd_open, static_cast<pid_t>(id), 0);
#endif
  Thread::start([id, end, then = std::move(then)]() mutable {
    // Before Linux 5.3 there is nothing to wait on, so it asks every second.
    while (poll(&end, 1, end.fd < 0 ? 1000 : -1) <= 0 && exists(id)) {
    }
    then();
  });
}

} // namespace llvmlsp
