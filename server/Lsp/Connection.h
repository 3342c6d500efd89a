#pragma once

#include "Base/Basics.h"
#include "Base/Printable.h"

#include "llvm/Support/LSP/Transport.h"

namespace llvmlsp {

namespace json = llvm::json;
namespace lsp = llvm::lsp;

/// One well-formed JSON-RPC message, or the error that a malformed one earns.
struct Message {
  enum Kind : uint8_t { Request, Notification, Response, Malformed };

  Kind kind = Malformed;
  json::Value id = nullptr;
  /// For a malformed message, what is wrong with it.
  std::string method;
  /// For a response, whether it is a success.
  json::Value params = nullptr;
  lsp::ErrorCode error = lsp::ErrorCode::InvalidRequest;
};

Message parseMessage(StringRef text);

/// JSON that is written as text. For what may be large: as a `json::Value`,
/// every object takes kilobytes.
class JsonText {
  std::string text;
  llvm::raw_string_ostream stream{text};

public:
  explicit JsonText(bool isPretty) : out(stream, isPretty ? 2 : 0) {
    stream.SetBuffered();
  }
  ~JsonText() { stream.flush(); }

  StringRef str() {
    stream.flush();
    return text;
  }

  json::OStream out;
};
using JsonWriter = function_ref<void(json::OStream &)>;

/// JSON-RPC on the standard streams. One thread may read while another writes.
class Connection {
public:
  Connection(lsp::JSONStreamStyle style, bool isPretty);

  /// Blocks until a message arrives. Returns nothing once the input has ended.
  std::optional<Message> read();

  void notify(StringRef method, json::Value params);
  void notifyStreamed(StringRef method, JsonWriter write);
  /// `then` runs if the client answers without an error.
  void call(StringRef method, json::Value params,
            std::function<void()> then = {});
  void onResponse(const Message &response);
  void reply(json::Value id, llvm::Expected<json::Value> result);
  void replyStreamed(const json::Value &id, JsonWriter write);

  const bool isPretty;

private:
  /// Sends an object with the attributes that `write` writes.
  void send(JsonWriter write) const;

  lsp::JSONTransportInputOverFile input;
  lsp::JSONTransport output;
  lsp::JSONStreamStyle style;
  int64_t lastCall = 0;
  llvm::DenseMap<int64_t, std::function<void()>> calls;
};

/// The one answer that a request gets. If it is dropped unused, it sends an
/// error.
class Reply {
public:
  Reply(Connection &connection, json::Value id)
      : connection(&connection), requestId(std::move(id)) {}
  Reply(Reply &&other) noexcept
      : connection(std::exchange(other.connection, nullptr)),
        requestId(std::move(other.requestId)) {}
  ~Reply() {
    fail(lsp::ErrorCode::RequestCancelled, "the request was cancelled");
  }

  bool isOwed() const { return connection; }
  const json::Value &id() const { return requestId; }
  void operator()(json::Value result);
  /// Sends a result that may be large, by writing it as text.
  void stream(JsonWriter write);
  void fail(lsp::ErrorCode code, const Twine &message);

private:
  Connection *connection;
  json::Value requestId;
};

} // namespace llvmlsp
