#include "server/Worker/Channel.h"

#include "lib/Source/Limits.h"

#include "llvm/Support/Errno.h"

#include <sys/socket.h>

namespace llvmlsp {

/// The size of slice up to which the limits are as stated.
constexpr double kOrdinaryBytes = 8 * limits::kMebibyte;

Budget Budget::forSlice(size_t bytes) {
  double scale = std::max(1.0, static_cast<double>(bytes) / kOrdinaryBytes);
  return {static_cast<uint32_t>(scale * limits::kSliceSeconds * 1000),
          static_cast<uint64_t>(scale * limits::kSliceMemoryBytes)};
}

Budget Budget::forBatch(size_t bytes) {
  Budget budget = forSlice(bytes);
  budget.milliseconds =
      std::min<size_t>(budget.milliseconds, 500 + bytes / 512);
  return budget;
}

static bool sendBytes(int socket, StringRef bytes) {
  while (!bytes.empty()) {
    ssize_t sent = llvm::sys::RetryAfterSignal(-1, ::send, socket, bytes.data(),
                                               bytes.size(), MSG_NOSIGNAL);
    if (sent < 0)
      return false;
    bytes = bytes.drop_front(sent);
  }
  return true;
}

bool sendMessage(int socket, Header header, StringRef bytes) {
  header.size = bytes.size();
  return sendBytes(socket,
                   {reinterpret_cast<const char *>(&header), sizeof header}) &&
         sendBytes(socket, bytes);
}

bool receiveBytes(int socket, void *buffer, size_t size) {
  for (auto *next = static_cast<char *>(buffer); size > 0;) {
    ssize_t received =
        llvm::sys::RetryAfterSignal(-1, ::recv, socket, next, size, 0);
    if (received <= 0)
      return false;
    next += received;
    size -= received;
  }
  return true;
}

llvm::StringMap<Handler> &handlers() {
  static llvm::StringMap<Handler> all;
  return all;
}

} // namespace llvmlsp
