// What the server and a worker say to each other over their socket.
#pragma once

#include "lib/Parse/Progress.h"
#include "server/Worker/Wire.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/TypeName.h"

namespace llvmlsp {

class Toolchain;

/// The socket's descriptor in a worker, whose standard streams lead nowhere.
constexpr int kWorkerSocket = 3;

struct Budget {
  /// Processor time, so that a loaded machine does not pass for a hang. 0 is
  /// without limit.
  uint32_t milliseconds = 0;
  uint64_t memoryBytes = 0;

  /// The stated limits, in proportion for a very large slice.
  static Budget forSlice(size_t bytes);
  /// Less time, for a slice whose failure only leads to a closer look.
  static Budget forBatch(size_t bytes);
};

/// Why a worker gave no answer.
struct Death {
  enum Cause : uint8_t { Crash, Timeout, OutOfMemory, Killed };

  Cause cause = Killed;
  Progress progress = {};
  Budget budget = {};
  /// The signal, or LLVM's fatal error.
  std::string detail = {};
};

/// Each message is a header and then `size` bytes.
struct Header {
  enum Kind : uint8_t { Request, Answer, LastWords };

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

template <typename Query>
using AnswerTo =
    decltype(answer(std::declval<Query>(), std::declval<Toolchain &>()));

/// Takes a query's bytes and gives its answer's, by the name of the query's
/// type.
using Handler = std::string (*)(StringRef, Toolchain &);
llvm::StringMap<Handler> &handlers();

/// A worker is the same executable as the server, so each type of query that
/// the server's code can send has registered itself there before `main`.
template <typename Query>
inline const StringRef kQueryName =
    handlers()
        .try_emplace(llvm::getTypeName<Query>(),
                     [](StringRef bytes, Toolchain &toolchain) {
                       std::string result;
                       wire::write(result,
                                   answer(wire::read<Query>(bytes), toolchain));
                       return result;
                     })
        .first->getKey();

template <typename Query>
std::string encodeRequest(const Query &query) {
  std::string bytes;
  wire::write(bytes, kQueryName<Query>.str());
  wire::write(bytes, query);
  return bytes;
}

} // namespace llvmlsp
