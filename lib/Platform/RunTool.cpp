#include "Platform/RunTool.h"

#include "Base/Limits.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <cstring>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace llvmlsp {

namespace {

/// A file without a name, which is gone once it is closed.
class Stream {
public:
  Stream() = default;
  Stream(const Stream &) = delete;
  ~Stream() {
    if (file)
      std::ignore = std::fclose(file);
  }

  int descriptor() const { return file ? fileno(file) : -1; }
  bool write(StringRef bytes) const {
    return file &&
           std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
           std::fseek(file, 0, SEEK_SET) == 0;
  }
  std::string read() const {
    llvm::SmallString<0> bytes;
    lseek(descriptor(), 0, SEEK_SET);
    llvm::consumeError(llvm::sys::fs::readNativeFileToEOF(descriptor(), bytes));
    return bytes.str().str();
  }

private:
  std::FILE *file = std::tmpfile();
};

[[noreturn]] void become(ArrayRef<const char *> command,
                         const std::array<Stream, 3> &streams,
                         unsigned seconds) {
  setpgid(0, 0);
  for (auto [number, stream] : llvm::enumerate(streams))
    dup2(stream.descriptor(), number);
  // The worker's socket.
  close(streams.size());
  rlimit output = {4 * limits::kDocumentBytes, 4 * limits::kDocumentBytes};
  setrlimit(RLIMIT_FSIZE, &output);
  alarm(seconds);
  execv(command.front(), const_cast<char *const *>(command.data()));
  llvm::errs() << llvm::sys::StrError() << '\n';
  _exit(EXIT_FAILURE);
}

} // namespace

llvm::Expected<ToolOutput> runTool(StringRef tool,
                                   ArrayRef<std::string> arguments,
                                   StringRef input, StringRef role) {
  auto fail = [&](const Twine &what) {
    return llvm::createStringError(role + " '" + tool + "' " + what);
  };
  llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(tool);
  if (!path || !llvm::sys::fs::exists(*path))
    return fail("was not found");
  if (!llvm::sys::fs::can_execute(*path))
    return fail("is not a program");
  std::vector<const char *> command = {path->c_str()};
  for (const std::string &argument : arguments)
    command.push_back(argument.c_str());
  command.push_back(nullptr);

  std::array<Stream, 3> streams;
  unsigned seconds =
      limits::kSliceSeconds * (1 + input.size() / (8 * limits::kMebibyte));
  bool hasStreams =
      streams[0].write(input) && streams[1].write("") && streams[2].write("");
  pid_t child = hasStreams ? fork() : -1;
  if (child < 0)
    return fail("cannot be started: " + llvm::sys::StrError());
  if (child == 0)
    become(command, streams, seconds);

  // Until it is reaped, the id of its group cannot go to another.
  siginfo_t end = {};
  llvm::sys::RetryAfterSignal(-1, waitid, P_PID, child, &end,
                              WEXITED | WNOWAIT);
  kill(-child, SIGKILL);
  waitpid(child, nullptr, 0);
  if (end.si_code == CLD_EXITED)
    return ToolOutput{end.si_status == 0, streams[1].read(), streams[2].read()};
  if (end.si_status == SIGALRM)
    return fail("did not finish in " + Twine(seconds) + " s");
  return fail(Twine("crashed: ") + strsignal(end.si_status));
}

} // namespace llvmlsp
