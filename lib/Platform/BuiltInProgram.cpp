#include "Platform/BuiltInProgram.h"

#include "Platform/Forked.h"
#include "Platform/MemoryFile.h"
#include "Platform/Sandbox.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <unistd.h>

namespace llvmlsp {
namespace {

/// The fork's one message is one of these.
constexpr StringRef kSucceeded = "succeeded", kFailed = "failed",
                    kExited = "exited", kWantsFile = "wants a file";

/// It is set in the fork only, for the handlers.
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

/// Returns nothing if it `stopsForFile`, and has done so.
std::optional<BuiltInResult> attempt(function_ref<bool()> main, StringRef input,
                                     bool mergesStreams, bool stopsForFile) {
  MemoryFile in, out, err;
  if (err.descriptor < 0 || !in.write(input))
    llvm::reportFatalUsageError(Twine(llvm::sys::StrError()));
  Forked ended = runForked(
      [&](SendToParent send) {
        sendFromFork = send;
        adoptStreams(in, out, mergesStreams ? out : err);
        // A trace of the stack would ask for the symbolizer.
        setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*replace=*/1);
        std::atexit([] { endWith(kExited); });
        std::signal(SIGSYS, [](int) { endWith(kWantsFile); });
        if (stopsForFile && trapFileAccess())
          endWith(kWantsFile);
        bool hasSucceeded = main();
        llvm::outs().flush();
        endWith(hasSucceeded ? kSucceeded : kFailed);
      },
      Patience::Inherited);

  StringRef message =
      ended.messages.empty() ? StringRef() : ended.messages.front();
  if (message == kWantsFile)
    return std::nullopt;
  BuiltInResult result = {.out = out.read(), .err = err.read()};
  if (ended.ending == Forked::OverLimit)
    result.ending = BuiltInResult::OverLimit;
  else if (ended.ending == Forked::FatalError)
    (mergesStreams ? result.out : result.err) +=
        "LLVM ERROR: " + ended.reason + "\n";
  else if (ended.ending == Forked::Finished)
    result.ending = message == kSucceeded ? BuiltInResult::Succeeded
                    : message == kFailed  ? BuiltInResult::Failed
                                          : BuiltInResult::Exited;
  return result;
}

} // namespace

BuiltInResult runBuiltIn(function_ref<bool()> main, StringRef input,
                         bool mergesStreams) {
  // A tool does not say that it was refused a file, so the kernel is asked to.
  if (auto result = attempt(main, input, mergesStreams, /*stopsForFile=*/true))
    return std::move(*result);
  BuiltInResult result =
      attempt(main, input, mergesStreams, /*stopsForFile=*/false)
          .value_or(BuiltInResult());
  result.wantedFile = true;
  return result;
}

} // namespace llvmlsp
