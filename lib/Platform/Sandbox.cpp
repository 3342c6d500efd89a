#include "Platform/Sandbox.h"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <tuple>
#include <unistd.h>

namespace llvmlsp {

/// An architecture that lacks one of these ignores it.
constexpr int kHarmlessCalls[] = {
    // Memory.
    SCMP_SYS(brk), SCMP_SYS(mmap), SCMP_SYS(munmap), SCMP_SYS(mremap),
    SCMP_SYS(mprotect), SCMP_SYS(madvise),
    // Descriptors that are open already, pipes, and files without a name.
    SCMP_SYS(memfd_create), SCMP_SYS(read), SCMP_SYS(write), SCMP_SYS(writev),
    SCMP_SYS(sendto), SCMP_SYS(recvfrom), SCMP_SYS(poll), SCMP_SYS(ppoll),
    SCMP_SYS(lseek), SCMP_SYS(close), SCMP_SYS(dup2), SCMP_SYS(dup3),
    SCMP_SYS(pipe), SCMP_SYS(pipe2),
    // Threads, and copies of this process.
    SCMP_SYS(clone), SCMP_SYS(clone3), SCMP_SYS(fork), SCMP_SYS(futex),
    SCMP_SYS(rseq), SCMP_SYS(set_robust_list), SCMP_SYS(sched_yield),
    SCMP_SYS(sched_getaffinity), SCMP_SYS(getpid), SCMP_SYS(gettid),
    SCMP_SYS(wait4), SCMP_SYS(exit), SCMP_SYS(exit_group),
    // Signals, of which `abort` sends one, and time.
    SCMP_SYS(rt_sigaction), SCMP_SYS(rt_sigprocmask), SCMP_SYS(rt_sigreturn),
    SCMP_SYS(sigaltstack), SCMP_SYS(tgkill), SCMP_SYS(restart_syscall),
    SCMP_SYS(getitimer), SCMP_SYS(setitimer), SCMP_SYS(alarm),
    SCMP_SYS(clock_gettime), SCMP_SYS(clock_nanosleep), SCMP_SYS(nanosleep),
    SCMP_SYS(getrusage), SCMP_SYS(getrandom), SCMP_SYS(getrlimit),
    SCMP_SYS(setrlimit)};

constexpr int kReadingCalls[] = {SCMP_SYS(fstat), SCMP_SYS(newfstatat),
                                 SCMP_SYS(pread64), SCMP_SYS(getcwd)};

/// These name a file in their first argument, and the others in their second.
constexpr int kCallsWithPath[] = {SCMP_SYS(open),  SCMP_SYS(access),
                                  SCMP_SYS(stat),  SCMP_SYS(lstat),
                                  SCMP_SYS(mkdir), SCMP_SYS(execve)};
constexpr int kCallsWithFolderAndPath[] = {
    SCMP_SYS(openat), SCMP_SYS(faccessat), SCMP_SYS(faccessat2),
    SCMP_SYS(mkdirat)};

namespace {

int fileLog = -1;

void onFileAccess(int, siginfo_t *call, void *context) {
  bool isFirst = std::ranges::count(kCallsWithPath, call->si_syscall) > 0;
  mcontext_t &machine = static_cast<ucontext_t *>(context)->uc_mcontext;
#if defined(__x86_64__)
  auto argument = machine.gregs[isFirst ? REG_RDI : REG_RSI];
  machine.gregs[REG_RAX] = -ENOENT;
#elif defined(__aarch64__)
  auto argument = machine.regs[isFirst ? 0 : 1];
  machine.regs[0] = -ENOENT;
#else
#error "name the registers of this architecture's system calls"
#endif
  const auto *path = std::bit_cast<const char *>(argument);
  std::ignore = write(fileLog, path, std::strlen(path) + 1);
}

/// A seccomp filter that is being built. It keeps its first error.
class Filter {
public:
  explicit Filter(uint32_t otherwise)
      : rules(seccomp_init(otherwise)), result(rules ? 0 : -ENOMEM) {}
  Filter(const Filter &) = delete;
  ~Filter() { seccomp_release(rules); }

  void add(uint32_t action, int call, auto... conditions) {
    if (result == 0)
      result = seccomp_rule_add(rules, action, call, sizeof...(conditions),
                                conditions...);
  }

  std::error_code install() {
    return {-(result == 0 ? seccomp_load(rules) : result),
            std::generic_category()};
  }

private:
  scmp_filter_ctx rules;
  int result;
};

} // namespace

std::error_code enterSandbox(FileAccess access) {
  Filter filter(SCMP_ACT_ERRNO(EACCES));
  auto allow = [&](int call, auto... conditions) {
    filter.add(SCMP_ACT_ALLOW, call, conditions...);
  };
  for (int call : kHarmlessCalls)
    allow(call);
  allow(SCMP_SYS(prlimit64), scmp_arg_cmp{0, SCMP_CMP_EQ, /*itself*/ 0});
  for (int call : {SCMP_SYS(getpriority), SCMP_SYS(setpriority)})
    allow(call, scmp_arg_cmp{0, SCMP_CMP_EQ, PRIO_PROCESS},
          scmp_arg_cmp{1, SCMP_CMP_EQ, /*itself*/ 0});
  allow(SCMP_SYS(prctl), scmp_arg_cmp{0, SCMP_CMP_EQ, PR_SET_PDEATHSIG});
  // A further filter can only take away.
  allow(SCMP_SYS(seccomp), scmp_arg_cmp{1, SCMP_CMP_EQ, /*flags*/ 0});
  for (scmp_datum_t request : {PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS})
    allow(SCMP_SYS(prctl), scmp_arg_cmp{0, SCMP_CMP_EQ, request});

  if (access == FileAccess::Read) {
    for (int call : kReadingCalls)
      allow(call);
    constexpr scmp_datum_t kWrites = O_ACCMODE | O_CREAT | O_TRUNC;
    allow(SCMP_SYS(open), scmp_arg_cmp{1, SCMP_CMP_MASKED_EQ, kWrites, 0});
    allow(SCMP_SYS(openat), scmp_arg_cmp{2, SCMP_CMP_MASKED_EQ, kWrites, 0});
  }

  return filter.install();
}

std::error_code logFileAccess(int log) {
  fileLog = log;
  struct sigaction action = {};
  action.sa_sigaction = onFileAccess;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSYS, &action, nullptr);

  Filter filter(SCMP_ACT_ALLOW);
  for (int call : kCallsWithPath)
    filter.add(SCMP_ACT_TRAP, call);
  for (int call : kCallsWithFolderAndPath)
    filter.add(SCMP_ACT_TRAP, call);
  // LLVM would replace the handler before it writes a file.
  filter.add(SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(rt_sigaction),
             scmp_arg_cmp{0, SCMP_CMP_EQ, SIGSYS});
  // With a descriptor instead, this call names no file.
  filter.add(SCMP_ACT_TRAP, SCMP_SYS(newfstatat),
             scmp_arg_cmp{0, SCMP_CMP_MASKED_EQ, ~uint32_t(),
                          static_cast<uint32_t>(AT_FDCWD)});
  return filter.install();
}

} // namespace llvmlsp
