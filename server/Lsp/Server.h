#pragma once

#include "Lsp/EditBuffer.h"
#include "Lsp/Params.h"
#include "Lsp/Positions.h"
#include "Platform/Thread.h"
#include "Workspace/KeptRuns.h"
#include "Workspace/KeptTests.h"
#include "Workspace/Workspace.h"

#include <map>

namespace llvmlsp {

/// The protocol's life cycle and dispatch. It knows no feature: each one adds
/// its methods and capabilities when the client has said what it supports.
class Server {
public:
  Server(Connection &connection, Workspace &workspace,
         void (*addFeatures)(Server &))
      : connection(connection), workspace(workspace), addFeatures(addFeatures) {
  }
  Server(const Server &) = delete;

  /// Serves until `exit`, the end of the input or of the client, and returns
  /// the exit status. If `lockstep`, each message is fully dealt with before
  /// the next is read.
  ///
  /// Threads that nothing can interrupt still refer to the server afterwards,
  /// so the process must end without destroying it.
  int run(bool lockstep);

  Connection &connection;
  Workspace &workspace;
  /// What the client sent with `initialize`, and what it is told in return.
  json::Value initializeParams = nullptr;
  json::Object capabilities;
  /// The paths of the workspace's folders, as they are now.
  std::vector<std::string> folders;
  Encoding encoding = Encoding::Utf16;
  /// The buffer is flushed before anything but another `didChange` runs.
  EditBuffer edits;
  KeptRuns runs{workspace.engine};
  KeptTests tests{workspace.engine};

  /// Whether the capability at a path such as "window.showDocument.support" is
  /// set.
  bool clientSupports(StringRef path) const;
  /// Whether the list at such a path holds `value`.
  bool clientLists(StringRef path, const json::Value &value) const;
  /// Returns `kind` if the client's list at `path` has it or every client knows
  /// it, and otherwise `fallback`.
  int knownKind(StringRef path, int kind, int fallback) const;
  Positions positions(const File &file) const {
    return {file.document(), encoding};
  }

  /// Registers `handle(Params, Reply)` for a request.
  template <typename Params, typename Handler>
  void onRequest(StringRef method, Handler handle) {
    requests[method] = parsing<Params>(handle);
  }

  /// Registers `handle(File &, Params, Reply)` for a request about a document
  /// that must be open.
  template <typename Params, typename Handler>
  void onDocumentRequest(StringRef method, Handler handle) {
    onRequest<Params>(method, [this, handle](Params params, Reply reply) {
      if (File *file = findOrFail(params.uri, reply))
        handle(*file, std::move(params), std::move(reply));
    });
  }

  /// `handle(const json::Value &)` returns an error for parameters that it
  /// cannot use.
  void onNotification(StringRef method,
                      std::function<llvm::Error(const json::Value &)> handle) {
    notifications[method] = std::move(handle);
  }

  /// Registers `handle(Params, Reply)` for a `workspace/executeCommand` with
  /// one argument.
  template <typename Params, typename Handler>
  void onCommand(StringRef command, Handler handle) {
    commands[command] = parsing<Params>(handle);
  }
  /// Adds actions to the answer to `textDocument/codeAction`.
  using ActionProvider =
      std::function<void(File &, Range, json::Array &actions)>;
  std::vector<ActionProvider> actionProviders;

  /// Answers a request from a worker: `then(Outcome<Query::Answer>, Reply)`.
  /// The file may have changed or closed by then. Cancelling the request stops
  /// the work.
  template <typename Query, typename Callback>
  void ask(const Query &query, Reply reply, Callback then,
           Priority priority = Priority::Interactive) {
    auto request = pending.insert(pending.end(), {reply.id(), {}});
    request->ticket =
        workspace.engine.ask(query, priority,
                             [this, request, reply = std::move(reply),
                              then = std::move(then)](auto outcome) mutable {
                               pending.erase(request);
                               then(std::move(outcome), std::move(reply));
                             });
  }

  /// Keeps `work` alive until the request is cancelled or the returned function
  /// is called, which must not be from within `work`.
  std::function<void()> keep(const Reply &reply, std::shared_ptr<void> work) {
    auto request =
        pending.insert(pending.end(), {reply.id(), {}, std::move(work)});
    return [this, request] { pending.erase(request); };
  }

  /// Continues a request after the events that are waiting, unless it is
  /// cancelled.
  void defer(Reply reply, llvm::unique_function<void(Reply)> then);

  /// Runs `work()` on a thread of its own, and `then(result, Reply)` back on
  /// the loop, unless the file has changed or closed by then.
  template <typename Work, typename Callback>
  void offLoop(const File &file, Reply reply, Work work, Callback then) {
    if (isLockstep)
      return then(work(), std::move(reply));
    Thread::startDetached([this, text = file.watchText(),
                           reply = std::move(reply), work = std::move(work),
                           then = std::move(then)]() mutable {
      workspace.engine.loop.post([text, result = work(),
                                  reply = std::move(reply),
                                  then = std::move(then)]() mutable {
        if (text.expired())
          reply.fail(lsp::ErrorCode::ContentModified,
                     "the document has changed");
        else
          then(std::move(result), std::move(reply));
      });
    });
  }
  /// Continues a request once the file's diagnostics are complete or, given an
  /// offset, once the item there is checked; unless the request is cancelled.
  void whenChecked(File &file, std::optional<Offset> offset, Reply reply,
                   llvm::unique_function<void(Reply)> then);
  /// Returns `MarkupContent` in a format that is in the client's list at
  /// `formats`.
  json::Value markup(StringRef formats, StringRef markdown) const;

  enum class MessageType : uint8_t { Error = 1, Warning, Info };
  void showMessage(MessageType type, const Twine &message);

  /// Refuses the request and returns null, unless the document is open and
  /// within the size limit.
  File *findOrFail(StringRef uri, Reply &reply);

  template <typename Params>
  static llvm::Expected<Params> parse(const json::Value &raw) {
    Params params;
    json::Path::Root root("params");
    if (fromJSON(raw, params, root))
      return params;
    return root.getError();
  }

private:
  enum class State : uint8_t { Starting, Running, ShutDown };
  /// An empty entry stands for the end of the input. This is not a vector,
  /// which would copy its JSON to grow.
  using Messages = std::deque<std::optional<Message>>;
  struct Pending {
    json::Value id;
    Pool::Ticket ticket;
    std::shared_ptr<void> work = {};
  };

  using Handle = std::function<void(const json::Value &, Reply)>;

  template <typename Params, typename Handler>
  static Handle parsing(Handler handle) {
    return [handle](const json::Value &raw, Reply reply) {
      if (llvm::Expected<Params> params = parse<Params>(raw))
        handle(std::move(*params), std::move(reply));
      else
        reply.fail(lsp::ErrorCode::InvalidParams,
                   llvm::toString(params.takeError()));
    };
  }

  void executeCommand(const json::Value &params, Reply reply);
  void readInBackground();
  void handleAll(Messages messages);
  void handle(Message message);
  void handleRequest(Message message);
  void handleNotification(const Message &message);
  void initialize(json::Value params, Reply reply);

  void (*addFeatures)(Server &);
  bool isLockstep = false;
  State state = State::Starting;
  std::optional<int> exitStatus;
  llvm::StringMap<Handle> requests, commands;
  llvm::StringMap<std::function<llvm::Error(const json::Value &)>>
      notifications;
  std::list<Pending> pending;
  /// The replies that wait for a check, which owns them.
  std::list<std::weak_ptr<Reply>> waiting;
  /// What the reading thread has for the loop.
  std::mutex inboxMutex;
  Messages inbox;
};

void failAsNotOpen(StringRef uri, Reply &reply);

} // namespace llvmlsp
