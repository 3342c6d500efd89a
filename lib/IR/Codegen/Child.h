// Runs a backend where it cannot end the worker.
#pragma once

#include "Messages/Wire.h"
#include "Platform/Forked.h"

namespace llvmlsp {

/// What a child process has sent, and how it ended.
template <typename Message>
struct ChildOutcome {
  Forked::Ending ending;
  /// LLVM's words, after a fatal error.
  std::string reason;
  std::vector<Message> messages = {};
};

/// Calls `work(send)` in a child process, which passes plain data to `send`.
template <typename Message, typename Work>
ChildOutcome<Message> runInChild(const Work &work,
                                 Patience patience = Patience::Brief) {
  Forked child = runForked(
      [&](SendToParent sendBytes) {
        auto send = [&](const Message &message) {
          std::string bytes;
          wire::write(bytes, message);
          sendBytes(bytes);
        };
        work(function_ref<void(const Message &)>(send));
      },
      patience);
  ChildOutcome<Message> outcome = {child.ending, std::move(child.reason)};
  for (StringRef bytes : child.messages)
    outcome.messages.push_back(wire::read<Message>(bytes));
  return outcome;
}

} // namespace llvmlsp
