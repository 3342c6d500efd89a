// What the server and a worker say to each other over their socket.
#pragma once
#include "Worker/Outcome.h"

namespace llvmlsp {

/// The hidden subcommand that makes the executable a worker.
constexpr const char *kWorkerCommand = "internal-worker";

/// The socket's descriptor in a worker, whose standard streams lead nowhere.
constexpr int kWorkerSocket = 3;

/// Each message is a header and then `size` bytes.
struct Header {
  enum Kind : uint8_t { Ready, Request, Answer, LastWords };

  uint64_t size = 0;
  Kind kind = Request;
  /// For a request.
  Budget budget = {};
  /// For last words, whose bytes are the detail.
  Death::Cause cause = Death::Killed;
  Progress progress = {};
};

/// Both are safe in a signal handler, and false once the other end is gone.
bool sendMessage(int socket, Header header, StringRef bytes);
bool receiveBytes(int socket, void *buffer, size_t size);

} // namespace llvmlsp
