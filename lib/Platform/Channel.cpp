#include "Platform/Channel.h"

#include "llvm/Support/Errno.h"

#include <sys/socket.h>

namespace llvmlsp {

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

static bool receiveBytes(int socket, void *buffer, size_t size) {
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

bool receiveMessage(int socket, Header &header, std::string &bytes) {
  if (!receiveBytes(socket, &header, sizeof header))
    return false;
  bytes.resize(header.size);
  return receiveBytes(socket, bytes.data(), bytes.size());
}

} // namespace llvmlsp
