// Runs work in a copy of the worker: a backend, which must not end the worker,
// or a stage that goes on beside it.
#pragma once

#include "Messages/Wire.h"
#include "Platform/Forked.h"

namespace llvmlsp {

/// What a child process has sent, and how it ended.
template <typename Message>
struct ChildOutcome {
  Forked::Ending ending;
  /// LLVM's message, after a fatal error.
  std::string reason;
  std::vector<Message> messages = {};
};

/// Calls `work(send)` in a child process, which passes plain data to `send`.
template <typename Message>
class Child {
public:
  template <typename Work>
  Child(const Work &work, Patience patience)
      : fork(
            [&](SendToParent sendBytes) {
              auto send = [&](const Message &message) {
                std::string bytes;
                wire::write(bytes, message);
                sendBytes(bytes);
              };
              work(function_ref<void(const Message &)>(send));
            },
            patience) {}

  /// Call it once. `onMessage` gets each message as soon as it is sent.
  ChildOutcome<Message>
  wait(function_ref<void(const Message &)> onMessage = nullptr) {
    std::vector<Message> messages;
    Forked ended = fork.wait([&](StringRef bytes) {
      messages.push_back(wire::read<Message>(bytes));
      if (onMessage)
        onMessage(messages.back());
    });
    return {ended.ending, std::move(ended.reason), std::move(messages)};
  }

private:
  Fork fork;
};

template <typename Message, typename Work>
ChildOutcome<Message> runInChild(const Work &work,
                                 Patience patience = Patience::Brief) {
  return Child<Message>(work, patience).wait();
}

} // namespace llvmlsp
