#include "Platform/BuiltInProgram.h"

#include "Platform/Forked.h"
#include "Platform/MemoryFile.h"
#include "Platform/Sandbox.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

#include <unistd.h>

namespace llvmlsp {
namespace {

/// The fork's one message is one of these.
constexpr StringRef kSucceeded = "succeeded", kFailed = "failed",
                    kExited = "exited";

/// It is set in the fork only, for the handler of `exit`.
SendToParent sendFromFork;

[[noreturn]] void endWith(StringRef message) {
  sendFromFork(message);
  finishFork();
}

void adoptStreams(const MemoryFile &in, const MemoryFile &out,
                  const MemoryFile &err) {
  // What the parent had not yet printed is not the tool's.
  close(STDOUT_FILENO);
  llvm::outs().flush();
  dup2(in.descriptor, STDIN_FILENO);
  dup2(out.descriptor, STDOUT_FILENO);
  dup2(err.descriptor, STDERR_FILENO);
  llvm::outs().clear_error();
  llvm::errs().clear_error();
  // The size that a pipe would give it decides how the two streams interleave.
  llvm::outs().SetBufferSize(4096);
  limitMemoryFiles();
}

} // namespace

BuiltInResult runBuiltIn(function_ref<bool()> main, StringRef input,
                         bool mergesStreams) {
  MemoryFile in, out, err, paths;
  if (paths.descriptor < 0 || !in.write(input))
    llvm::reportFatalUsageError(Twine(llvm::sys::StrError()));
  Forked ended = runForked(
      [&](SendToParent send) {
        sendFromFork = send;
        adoptStreams(in, out, mergesStreams ? out : err);
        // A trace of the stack would ask for the symbolizer.
        setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*replace=*/1);
        std::atexit([] { endWith(kExited); });
        // A tool need not say that it was refused a file, so the kernel does.
        if (std::error_code error = logFileAccess(paths.descriptor))
          llvm::reportFatalUsageError(Twine(error.message()));
        bool hasSucceeded = main();
        llvm::outs().flush();
        endWith(hasSucceeded ? kSucceeded : kFailed);
      },
      Patience::Inherited);

  BuiltInResult result = {.out = out.read(), .err = err.read()};
  std::string refused = paths.read();
  for (StringRef path : llvm::split(refused, '\0'))
    if (!path.empty())
      result.refusedPaths.push_back(path.str());
  if (ended.ending == Forked::OverLimit)
    result.ending = BuiltInResult::OverLimit;
  else if (ended.ending == Forked::FatalError)
    (mergesStreams ? result.out : result.err) +=
        "LLVM ERROR: " + ended.reason + "\n";
  else if (ended.ending == Forked::Finished)
    result.ending = ended.messages.front() == kSucceeded
                        ? BuiltInResult::Succeeded
                    : ended.messages.front() == kFailed ? BuiltInResult::Failed
                                                        : BuiltInResult::Exited;
  return result;
}

} // namespace llvmlsp
