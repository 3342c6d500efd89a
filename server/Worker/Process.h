#pragma once

#include "server/Worker/Channel.h"

#include <atomic>
#include <sys/types.h>
#include <variant>

namespace llvmlsp {

template <typename Answer>
using Outcome = std::variant<Answer, Death>;

/// A worker process, started when needed and again after each death. Blocking,
/// and for one thread at a time.
class Process {
public:
  explicit Process(std::string executable)
      : executable(std::move(executable)) {}
  Process(const Process &) = delete;
  ~Process() { stop(); }

  /// Does nothing if it runs already.
  std::error_code start();
  /// A worker that was killed from outside is replaced, and asked once more. If
  /// `isCancelled` becomes true, a worker that is not soon done is killed.
  Outcome<std::string> call(StringRef request, Budget budget,
                            const std::atomic<bool> &isCancelled);

private:
  Outcome<std::string> attempt(StringRef request, Budget budget,
                               const std::atomic<bool> &isCancelled);
  void stop();

  std::string executable;
  pid_t pid = 0;
  int socket = -1;
};

} // namespace llvmlsp
