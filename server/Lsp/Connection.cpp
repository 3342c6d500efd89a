#include "Lsp/Connection.h"

#include "Lsp/ParseJson.h"

namespace llvmlsp {

Message parseMessage(StringRef text) {
  Message message;
  llvm::Expected<json::Value> value = parseJson(text);
  if (!value) {
    message.error = lsp::ErrorCode::ParseError;
    message.method = "the message cannot be read as JSON: " +
                     llvm::toString(value.takeError());
    return message;
  }

  json::Object *object = value->getAsObject();
  const json::Value *id = object ? object->get("id") : nullptr;
  bool isIdValid = id && (id->getAsString() || id->getAsNumber());
  if (isIdValid)
    message.id = *id;
  if (!object || object->getString("jsonrpc") != "2.0") {
    message.method = R"(a message must be an object with "jsonrpc": "2.0")";
  } else if (std::optional<StringRef> method = object->getString("method")) {
    if (id && !isIdValid) {
      message.method = "an id must be a number or a string";
      return message;
    }
    message.kind = id ? Message::Request : Message::Notification;
    message.method = *method;
    if (json::Value *params = object->get("params"))
      message.params = std::move(*params);
  } else if (id && (object->get("result") || object->get("error"))) {
    message.kind = Message::Response;
    message.params = object->get("error") == nullptr;
  } else {
    message.method = "a request must have a method";
  }
  return message;
}

Connection::Connection(lsp::JSONStreamStyle style, bool isPretty)
    : isPretty(isPretty), input(stdin, style),
      output(stdin, llvm::outs(), style, isPretty), style(style) {}

/// LLVM leaves the body of a message that it refuses unread. No line break ends
/// a body, so LLVM would not recognise any later header.
static void skipToNextHeader() {
  constexpr StringRef kHeader = "Content-Length: ";
  for (size_t matched = 0; matched < kHeader.size();) {
    int c = std::getc(stdin);
    if (c == EOF)
      return;
    matched = c == kHeader[matched] ? matched + 1 : c == kHeader.front();
  }
  for (char c : llvm::reverse(kHeader))
    std::ungetc(c, stdin);
}

std::optional<Message> Connection::read() {
  while (!input.isEndOfInput() && !input.hasError()) {
    std::string text;
    bool isRead = succeeded(input.readMessage(text));
    if (isRead && !StringRef(text).trim().empty())
      return parseMessage(text);
    if (!isRead && style == lsp::JSONStreamStyle::Standard)
      skipToNextHeader();
  }
  return std::nullopt;
}

void Connection::notify(StringRef method, json::Value params) {
  lsp::Logger::info("--> {0}", method);
  output.notify(method, std::move(params));
}

void Connection::call(StringRef method, json::Value params,
                      std::function<void()> then) {
  lsp::Logger::info("--> {0}({1})", method, ++lastCall);
  if (then)
    calls[lastCall] = std::move(then);
  output.call(method, std::move(params), lastCall);
}

void Connection::onResponse(const Message &response) {
  int64_t id = response.id.getAsInteger().value_or(0);
  auto call = id > 0 && id <= lastCall ? calls.find(id) : calls.end();
  if (call == calls.end())
    return;
  std::function<void()> then = std::move(call->second);
  calls.erase(call);
  if (response.params.getAsBoolean().value_or(false))
    then();
}

void Connection::reply(json::Value id, llvm::Expected<json::Value> result) {
  lsp::Logger::info("--> reply({0})", id);
  output.reply(std::move(id), std::move(result));
}

void Connection::send(JsonWriter write) const {
  JsonText body(isPretty);
  body.out.object([&] { write(body.out); });
  llvm::outs() << "Content-Length: " << body.str().size() << "\r\n\r\n"
               << body.str();
  llvm::outs().flush();
}

void Connection::notifyStreamed(StringRef method, JsonWriter write) {
  lsp::Logger::info("--> {0}", method);
  send([&](json::OStream &out) {
    out.attribute("jsonrpc", "2.0");
    out.attribute("method", method);
    out.attributeBegin("params");
    write(out);
    out.attributeEnd();
  });
}

void Connection::replyStreamed(const json::Value &id, JsonWriter write) {
  lsp::Logger::info("--> reply({0})", id);
  send([&](json::OStream &out) {
    out.attribute("id", id);
    out.attribute("jsonrpc", "2.0");
    out.attributeBegin("result");
    write(out);
    out.attributeEnd();
  });
}

void Reply::stream(JsonWriter write) {
  if (connection)
    std::exchange(connection, nullptr)->replyStreamed(requestId, write);
}

void Reply::operator()(json::Value result) {
  if (connection)
    std::exchange(connection, nullptr)->reply(requestId, std::move(result));
}

void Reply::fail(lsp::ErrorCode code, const Twine &message) {
  if (connection)
    std::exchange(connection, nullptr)
        ->reply(requestId,
                llvm::make_error<lsp::LSPError>(jsonText(message.str()), code));
}

} // namespace llvmlsp
