// What the server and a worker say to each other over their socket.
#pragma once

#include "Messages/Death.h"

namespace llvmlsp {

/// Each message is a header and then `size` bytes.
struct Header {
  enum Kind : uint8_t {
    /// The worker has started.
    Ready,
    Query,
    /// The reply to a `Query`, a `Run` or a `Read`.
    Answer,
    /// While it works on a query, the worker asks the server to run a
    /// `Command`, or to read the file whose path the bytes are.
    Run,
    Read,
    /// The bytes are a `uint64_t` that says how many steps a run has done. This
    /// message gets no reply.
    Steps,
    /// The worker is dying, and the bytes are the detail.
    LastWords,
  };

  uint64_t size = 0;
  Kind kind = Query;
  /// Only a query has a budget.
  Budget budget = {};
  /// For an answer: the worker ends after it, and should be replaced.
  bool isLast = false;
  /// Only `LastWords` has a cause and a progress.
  Death::Cause cause = Death::Killed;
  Progress progress = {};
};

/// Both return false once the other end is gone. Sending is safe in a signal
/// handler.
bool sendMessage(int socket, Header header, StringRef bytes);
bool receiveMessage(int socket, Header &header, std::string &bytes);

} // namespace llvmlsp
