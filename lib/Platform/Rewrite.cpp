#include "Platform/Rewrite.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <linux/limits.h>
#include <linux/magic.h>
#include <mutex>
#include <sys/vfs.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace llvmlsp {
namespace {

namespace fs = llvm::sys::fs;

/// While this object lives, a request to end the process waits. A signal mask
/// would not do, since another thread would then take the signal.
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
  /// The handlers belong to the whole process, so threads take turns.
  static inline std::mutex turn;
  std::lock_guard<std::mutex> lock{turn};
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

using ExtendedAttributes = llvm::StringMap<std::string>;

/// Returns the extended attributes of a file, among which is its ACL, or
/// nothing if one of them cannot be read.
std::optional<ExtendedAttributes> extendedAttributesOf(int file) {
  // These vouch for the old contents, so the kernel drops or renews them on
  // any write.
  constexpr StringRef kOfTheContents[] = {"security.capability", "security.ima",
                                          "security.evm"};
  std::string names(XATTR_LIST_MAX, '\0'), value(XATTR_SIZE_MAX, '\0');
  ssize_t size = flistxattr(file, names.data(), names.size());
  if (size < 0 && errno != ENOTSUP)
    return std::nullopt;
  ExtendedAttributes attributes;
  for (StringRef rest(names.data(), std::max<ssize_t>(size, 0)), name;
       !rest.empty();) {
    std::tie(name, rest) = rest.split('\0');
    if (llvm::is_contained(kOfTheContents, name))
      continue;
    size = fgetxattr(file, name.data(), value.data(), value.size());
    if (size < 0)
      return std::nullopt;
    attributes[name] = value.substr(0, size);
  }
  return attributes;
}

/// Gives `twin` exactly the extended attributes of `file`. A new file may have
/// others, such as the default ACL of its folder.
bool copyExtendedAttributes(int file, int twin) {
  std::optional<ExtendedAttributes> wanted = extendedAttributesOf(file),
                                    given = extendedAttributesOf(twin);
  if (!wanted || !given)
    return false;
  for (StringRef name : given->keys())
    if (!wanted->contains(name) && fremovexattr(twin, name.data()) != 0)
      return false;
  // Setting a security label may be forbidden even where it changes nothing.
  return llvm::all_of(*wanted, [&](const auto &attribute) {
    const auto &[name, value] = attribute;
    return (given->contains(name) && given->at(name) == value) ||
           fsetxattr(twin, name.data(), value.data(), value.size(), 0) == 0;
  });
}

/// Returns the path of a new file beside `path`, which differs from the open
/// `file` only in holding `text`. Returns nothing if there can be no such file.
std::optional<std::string> writeTwin(StringRef path, int file, StringRef text) {
  // A rename would separate the file from its other hard links.
  fs::file_status status;
  if (fs::status(file, status) || status.getLinkCount() != 1)
    return std::nullopt;
  // The file's own name may have no room for a suffix.
  llvm::SmallString<256> twinPath = llvm::sys::path::parent_path(path);
  llvm::sys::path::append(twinPath, ".mlir-llvm-lsp.XXXXXX");
  std::string name(twinPath);
  int twin = mkostemp(name.data(), O_CLOEXEC);
  if (twin < 0)
    return std::nullopt;
  // The permissions come last, since they would activate an inherited ACL.
  bool isWritten =
      !writeAt(twin, 0, text) &&
      !fs::changeFileOwnership(twin, status.getUser(), status.getGroup()) &&
      copyExtendedAttributes(file, twin) &&
      !fs::setPermissions(twin, status.permissions());
  if (close(twin) == 0 && isWritten)
    return name;
  unlink(name.c_str());
  return std::nullopt;
}

/// Writes `text` in place. The file grows first, so that a full disk is met
/// before anything is lost, and after any other failure its old bytes are put
/// back, provided that it can be read.
std::error_code overwrite(StringRef path, int file, StringRef text) {
  fs::file_status status;
  if (std::error_code error = fs::status(file, status))
    return error;
  size_t overlap = std::min<size_t>(status.getSize(), text.size());
  auto old =
      llvm::MemoryBuffer::getFileSlice(path, overlap, 0, /*IsVolatile=*/true);

  std::error_code error = writeAt(file, overlap, text.substr(overlap));
  if (!error)
    error = writeAt(file, 0, text.take_front(overlap));
  if (!error)
    return fs::resize_file(file, text.size());
  if (old)
    std::ignore = writeAt(file, 0, (*old)->getBuffer());
  std::ignore = fs::resize_file(file, status.getSize());
  return error;
}

/// The end of a chain of symbolic links, at which there may be no file yet.
struct LinkTarget {
  std::string path;
  /// The path is a link of `/proc`, to which `/dev/stdout` leads too. It stands
  /// for a file that a process holds open, and a twin would not reach that
  /// process.
  bool isDescriptor = false;
};

LinkTarget followLinks(StringRef path) {
  // Linux gives up after as many, and opening the path then says so.
  constexpr int kMostLinks = 40;
  LinkTarget target = {path.str()};
  std::array<char, PATH_MAX> buffer{};
  for (int step = 0; step < kMostLinks; ++step) {
    ssize_t size = readlink(target.path.c_str(), buffer.data(), buffer.size());
    if (size < 0)
      return target;
    llvm::SmallString<256> next = llvm::sys::path::parent_path(target.path);
    struct statfs system = {};
    if (statfs(next.empty() ? "." : next.c_str(), &system) == 0 &&
        system.f_type == PROC_SUPER_MAGIC)
      return {target.path, /*isDescriptor=*/true};
    StringRef link(buffer.data(), size);
    if (llvm::sys::path::is_absolute(link))
      next.clear();
    llvm::sys::path::append(next, link);
    target.path = next.str();
  }
  return {path.str()};
}

llvm::Error createFile(const std::string &path, StringRef text) {
  int file = -1;
  std::error_code error = fs::openFileForWrite(path, file, fs::CD_CreateNew);
  if (error)
    return llvm::errorCodeToError(error);
  error = writeAt(file, 0, text);
  if (close(file) != 0 && !error)
    error = llvm::errnoAsErrorCode();
  if (error)
    unlink(path.c_str());
  return llvm::errorCodeToError(error);
}

/// `lastCheck` is called as late as possible, and its error stops the change.
llvm::Error replace(StringRef path, StringRef text,
                    function_ref<llvm::Error()> lastCheck) {
  LinkTarget target = followLinks(path);
  fs::file_status status;
  std::error_code error = fs::status(target.path, status);
  if (!error && !fs::is_regular_file(status))
    return llvm::createStringError("it is not a regular file");

  DeferredSignals deferred;
  if (error == std::errc::no_such_file_or_directory) {
    llvm::Error objection = lastCheck();
    return objection ? std::move(objection) : createFile(target.path, text);
  }
  int file = -1;
  error = fs::openFileForWrite(target.path, file, fs::CD_OpenExisting);
  if (error)
    return llvm::errorCodeToError(error);
  llvm::scope_exit closeFile([&] { close(file); });

  // A rename shows no reader half a file. It fails if the file is a mount
  // point, as one that is handed to a container is.
  std::optional<std::string> twin =
      target.isDescriptor ? std::nullopt : writeTwin(target.path, file, text);
  llvm::Error objection = lastCheck();
  if (!objection && twin && !fs::rename(*twin, target.path))
    return llvm::Error::success();
  if (twin)
    unlink(twin->c_str());
  return objection ? std::move(objection)
                   : llvm::errorCodeToError(overwrite(target.path, file, text));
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

} // namespace

llvm::Error replaceFile(StringRef path, StringRef text) {
  return replace(path, text, [] { return llvm::Error::success(); });
}

llvm::Error rewriteFile(StringRef path, StringRef before, StringRef after) {
  // Opening the file would succeed for root, so the permissions are checked
  // instead.
  if (llvm::ErrorOr<fs::perms> permissions = fs::getPermissions(path);
      permissions && !(*permissions & fs::all_write))
    return llvm::createStringError("it is read-only");
  return replace(path, after,
                 [&] { return expectUnchanged(path, before, after); });
}

} // namespace llvmlsp
