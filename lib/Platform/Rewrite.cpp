#include "Platform/Rewrite.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <atomic>
#include <csignal>
#include <unistd.h>

namespace llvmlsp {
namespace {

namespace fs = llvm::sys::fs;

/// While it lives, a request to end the process waits. A signal mask would not
/// do, since another thread would then take the signal.
class DeferredSignals {
public:
  DeferredSignals() {
    struct sigaction action = {};
    action.sa_handler = [](int signal) { received = signal; };
    action.sa_flags = SA_RESTART;
    for (auto [signal, old] : llvm::zip(kSignals, previous))
      sigaction(signal, &action, &old);
  }
  DeferredSignals(const DeferredSignals &) = delete;

  ~DeferredSignals() {
    for (auto [signal, old] : llvm::zip(kSignals, previous))
      sigaction(signal, &old, nullptr);
    if (int signal = received.exchange(0))
      raise(signal);
  }

private:
  static constexpr std::array kSignals = {SIGTERM, SIGINT, SIGHUP, SIGQUIT};
  static inline std::atomic<int> received = 0;
  std::array<struct sigaction, kSignals.size()> previous = {};
};

std::error_code writeAt(int file, size_t offset, StringRef bytes) {
  while (!bytes.empty()) {
    ssize_t written = pwrite(file, bytes.data(), bytes.size(), offset);
    if (written < 0)
      return llvm::errnoAsErrorCode();
    offset += written;
    bytes = bytes.drop_front(written);
  }
  return {};
}

/// `after` is no surprise either: the file may have been fixed already, under
/// the name of another hard link.
llvm::Error expectUnchanged(StringRef path, StringRef before, StringRef after) {
  auto now = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                         /*RequiresNullTerminator=*/false,
                                         /*IsVolatile=*/true);
  if (!now)
    return llvm::errorCodeToError(now.getError());
  if ((*now)->getBuffer() == before || (*now)->getBuffer() == after)
    return llvm::Error::success();
  return llvm::createStringError(
      "it has changed since it was read, so it is left as it is");
}

/// The path of a new file beside `path`, with `text` and the same owner and
/// permissions. Nothing if there can be no such file.
std::optional<std::string>
writeTwin(StringRef path, const fs::file_status &status, StringRef text) {
  // The file's own name may have no room for a suffix.
  std::string twin =
      (llvm::sys::path::parent_path(path) + "/.mlir-llvm-lsp.XXXXXX").str();
  int file = mkstemp(twin.data());
  if (file < 0)
    return std::nullopt;
  bool isWritten =
      !writeAt(file, 0, text) &&
      !fs::changeFileOwnership(file, status.getUser(), status.getGroup()) &&
      !fs::setPermissions(file, status.permissions());
  if (close(file) == 0 && isWritten)
    return twin;
  unlink(twin.c_str());
  return std::nullopt;
}

/// The file grows first, so that a full disk is met before anything is lost.
std::error_code overwrite(int file, StringRef before, StringRef after) {
  std::error_code error =
      writeAt(file, before.size(), after.substr(before.size()));
  if (!error)
    error = writeAt(file, 0, after.take_front(before.size()));
  if (!error)
    return fs::resize_file(file, after.size());
  std::ignore = writeAt(file, 0, before);
  std::ignore = fs::resize_file(file, before.size());
  return error;
}

} // namespace

llvm::Error rewriteFile(StringRef path, StringRef before, StringRef after) {
  llvm::SmallString<256> target;
  fs::file_status status;
  std::error_code error = fs::real_path(path, target);
  if (!error)
    error = fs::status(target, status);
  if (error)
    return llvm::errorCodeToError(error);
  if (!fs::is_regular_file(status))
    return llvm::createStringError("it is not a regular file");
  // Opening it would not tell root.
  if (!(status.permissions() & fs::all_write))
    return llvm::createStringError("it is read-only");
  int file = -1;
  error = fs::openFileForWrite(target, file, fs::CD_OpenExisting);
  if (error)
    return llvm::errorCodeToError(error);
  llvm::scope_exit closeFile([&] { close(file); });

  // A rename shows no reader half a file, but would part it from its links.
  DeferredSignals deferred;
  std::optional<std::string> twin = status.getLinkCount() == 1
                                        ? writeTwin(target, status, after)
                                        : std::nullopt;
  llvm::Error result = expectUnchanged(target, before, after);
  if (!result)
    result = llvm::errorCodeToError(twin ? fs::rename(*twin, target)
                                         : overwrite(file, before, after));
  if (result && twin)
    unlink(twin->c_str());
  return result;
}

} // namespace llvmlsp
