#include "Lsp/Server.h"

#include "Base/Markdown.h"
#include "Findings/Structure.h"
#include "Platform/ProcessWatch.h"
#include "Platform/Thread.h"

namespace llvmlsp {

int Server::run(bool lockstep) {
  isLockstep = lockstep;
  auto hasEnded = [&] { return exitStatus || llvm::outs().has_error(); };
  if (isLockstep) {
    while (!hasEnded()) {
      handleAll({connection.read()});
      workspace.runUntil([&] { return workspace.isIdle(); });
    }
  } else {

    Thread::startDetached([this] { readInBackground(); });
    workspace.runUntil(hasEnded);
  }
  pending.clear();
  workspace.shutDown();
  requests.clear();
  commands.clear();
  return exitStatus.value_or(1);
}

void Server::readInBackground() {
  for (bool isOpen = true; isOpen;) {
    std::optional<Message> message = connection.read();
    isOpen = message && (message->kind != Message::Notification ||
                         message->method != "exit");
    std::scoped_lock lock(inboxMutex);
    if (inbox.empty())
      workspace.engine.loop.post([this] {
        std::unique_lock lock(inboxMutex);
        Messages messages = std::exchange(inbox, {});
        lock.unlock();
        handleAll(std::move(messages));
      });
    inbox.push_back(std::move(message));
  }
}

void Server::handleAll(Messages messages) {
  for (std::optional<Message> &message : messages) {
    if (!message || message->method != "textDocument/didChange")
      edits.flush();
    if (message)
      handle(std::move(*message));
    else if (!exitStatus)
      exitStatus = state == State::ShutDown ? 0 : 1;
  }
  edits.flush();
}

void Server::handle(Message message) {
  switch (message.kind) {
  case Message::Request:
    return handleRequest(std::move(message));
  case Message::Notification:
    return handleNotification(message);
  case Message::Response:
    return connection.onResponse(message);
  case Message::Malformed:
    return Reply(connection, message.id).fail(message.error, message.method);
  }
}

void Server::handleRequest(Message message) {
  lsp::Logger::info("<-- {0}({1})", message.method, message.id);
  Reply reply(connection, std::move(message.id));
  if (state == State::Starting) {
    if (message.method == "initialize")
      return initialize(std::move(message.params), std::move(reply));
    return reply.fail(lsp::ErrorCode::ServerNotInitialized,
                      "the first request must be 'initialize'");
  }
  if (state == State::ShutDown)
    return reply.fail(lsp::ErrorCode::InvalidRequest,
                      "the server was shut down");
  if (message.method == "initialize")
    return reply.fail(lsp::ErrorCode::InvalidRequest,
                      "the server is initialized already");
  if (message.method == "shutdown") {
    state = State::ShutDown;
    return reply(nullptr);
  }

  if (message.method == "workspace/executeCommand")
    return executeCommand(message.params, std::move(reply));
  auto handler = requests.find(message.method);
  if (handler == requests.end())
    return reply.fail(lsp::ErrorCode::MethodNotFound,
                      "unknown method: " + message.method);
  handler->second(message.params, std::move(reply));
}

void Server::executeCommand(const json::Value &params, Reply reply) {
  const json::Value *name = lookUp(params, "command");
  auto handler = commands.find(name ? name->getAsString().value_or("") : "");
  if (handler == commands.end())
    return reply.fail(lsp::ErrorCode::InvalidParams, "unknown command");
  const json::Value *arguments = lookUp(params, "arguments");
  if (!arguments || !arguments->getAsArray() ||
      arguments->getAsArray()->size() != 1)
    return reply.fail(lsp::ErrorCode::InvalidParams, "expected one argument");
  handler->second(arguments->getAsArray()->front(), std::move(reply));
}

void Server::handleNotification(const Message &message) {
  lsp::Logger::info("<-- {0}", message.method);
  if (message.method == "exit") {
    exitStatus = state == State::ShutDown ? 0 : 1;
  } else if (message.method == "$/cancelRequest") {
    const json::Value *id = lookUp(message.params, "id");
    std::erase_if(pending, [&](const Pending &request) {
      return id && request.id == *id;
    });
    for (const std::weak_ptr<Reply> &each : waiting)
      if (std::shared_ptr<Reply> reply = each.lock();
          reply && id && reply->id() == *id)
        Reply cancelled = std::move(*reply);
  } else if (auto handler = notifications.find(message.method);
             handler != notifications.end() && state == State::Running) {
    if (llvm::Error error = handler->second(message.params))
      lsp::Logger::error("{0}: {1}", message.method,
                         llvm::toString(std::move(error)));
  }
}

void Server::initialize(json::Value params, Reply reply) {
  if (!params.getAsObject())
    return reply.fail(lsp::ErrorCode::InvalidParams, "expected an object");
  workspace.engine.pool.warmUp();
  initializeParams = std::move(params);
  state = State::Running;

  if (clientLists("general.positionEncodings", "utf-8"))
    encoding = Encoding::Utf8;
  capabilities["positionEncoding"] =
      encoding == Encoding::Utf8 ? "utf-8" : "utf-16";

  addFeatures(*this);
  std::vector<StringRef> names(commands.keys().begin(), commands.keys().end());
  llvm::sort(names);
  capabilities["executeCommandProvider"] = json::Object{{"commands", names}};
  // The ids in a recorded session belong to no process here.
  if (const json::Value *client = lookUp(initializeParams, "processId");
      client && !isLockstep)
    whenProcessEnds(client->getAsInteger().value_or(0), [this] {
      workspace.engine.loop.post([this] { handleAll({std::nullopt}); });
    });
  reply(json::Object{
      {"capabilities", std::move(capabilities)},
      {"serverInfo", json::Object{{"name", "mlir-llvm-lsp"},
                                  {"version", MLIR_LLVM_LSP_VERSION}}}});
}

void Server::defer(Reply reply, llvm::unique_function<void(Reply)> then) {
  auto request = pending.insert(pending.end(), {reply.id(), {}});
  request->ticket =
      workspace.engine.pool.defer([this, request, reply = std::move(reply),
                                   then = std::move(then)]() mutable {
        pending.erase(request);
        then(std::move(reply));
      });
}

void Server::whenChecked(File &file, std::optional<Offset> offset, Reply reply,
                         llvm::unique_function<void(Reply)> then) {
  auto held = std::make_shared<Reply>(std::move(reply));
  waiting.remove_if(std::mem_fn(&std::weak_ptr<Reply>::expired));
  waiting.emplace_back(held);
  file.whenChecked(offset, [held, then = std::move(then)]() mutable {
    if (held->isOwed())
      then(std::move(*held));
  });
}

bool Server::clientLists(StringRef path, const json::Value &value) const {
  const json::Value *list =
      lookUp(initializeParams, ("capabilities." + path).str());
  return list && list->getAsArray() &&
         llvm::is_contained(*list->getAsArray(), value);
}

int Server::knownKind(StringRef path, int kind, int fallback) const {
  // This holds for the kinds of both symbols and completions.
  constexpr int kLastOfFirstVersion = 18;
  return kind <= kLastOfFirstVersion || clientLists(path, kind) ? kind
                                                                : fallback;
}

json::Value Server::markup(StringRef formats, StringRef markdown) const {
  if (clientLists(formats, "markdown"))
    return json::Object{{"kind", "markdown"}, {"value", jsonText(markdown)}};
  return json::Object{{"kind", "plaintext"},
                      {"value", jsonText(Markdown::plainText(markdown))}};
}

bool Server::clientSupports(StringRef path) const {
  const json::Value *value =
      lookUp(initializeParams, ("capabilities." + path).str());
  return value &&
         (value->getAsObject() || value->getAsBoolean().value_or(false));
}

void Server::showMessage(MessageType type, const Twine &message) {
  connection.notify("window/showMessage",
                    json::Object{{"type", static_cast<int>(type)},
                                 {"message", jsonText(message.str())}});
}

void failAsNotOpen(StringRef uri, Reply &reply) {
  reply.fail(lsp::ErrorCode::InvalidParams, "the document is not open: " + uri);
}

File *Server::findOrFail(StringRef uri, Reply &reply) {
  File *file = workspace.find(uri);
  if (!file)
    failAsNotOpen(uri, reply);
  else if (file->document().isTooLarge())
    reply.fail(lsp::ErrorCode::RequestFailed,
               documentTooLarge(file->document().size()).message);
  else
    return file;
  return nullptr;
}

} // namespace llvmlsp
