#include "Platform/Programs.h"

#include "llvm/Support/Program.h"

#include <atomic>
#include <csignal>
#include <thread>

namespace llvmlsp {

llvm::Expected<Ending> runProgram(ArrayRef<StringRef> command,
                                  std::chrono::milliseconds limit) {
  using namespace std::chrono;
  std::string failure;
  bool hasFailed = false;
  auto start = steady_clock::now();
  llvm::sys::ProcessInfo child =
      llvm::sys::ExecuteNoWait(command.front(), command, std::nullopt,
                               {StringRef(), StringRef(), StringRef()},
                               /*MemoryLimit=*/0, &failure, &hasFailed);
  if (hasFailed)
    return llvm::createStringError("cannot run '" + command.front() +
                                   "': " + failure);
  // LLVM's own limit is an alarm, which any of our threads might get.
  for (;; std::this_thread::sleep_for(1ms)) {
    auto took = duration_cast<milliseconds>(steady_clock::now() - start);
    if (llvm::sys::ProcessInfo ended = llvm::sys::Wait(child, 0);
        ended.Pid != 0)
      return Ending{ended.ReturnCode == 0    ? Ending::Succeeded
                    : ended.ReturnCode == -2 ? Ending::Crashed
                                             : Ending::Failed,
                    took};
    if (took > limit || isInterrupted()) {
      kill(child.Pid, SIGKILL);
      llvm::sys::Wait(child, std::nullopt);
      return Ending{Ending::TimedOut, took};
    }
  }
}

llvm::Error ScratchFile::create(StringRef extension) {
  if (std::error_code error =
          llvm::sys::fs::createTemporaryFile("mlir-llvm-lsp", extension, path))
    return llvm::createStringError("cannot make a temporary file: " +
                                   error.message());
  remover.setFile(path);
  return llvm::Error::success();
}

static std::atomic<bool> interrupted = false;

void catchInterrupt() {
  struct sigaction action = {};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESTART | SA_RESETHAND;
  sigaction(SIGINT, &action, nullptr);
}

bool isInterrupted() { return interrupted; }

} // namespace llvmlsp
