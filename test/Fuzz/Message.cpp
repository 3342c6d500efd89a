#include "server/Lsp/Connection.h"
#include "test/Fuzz/Fuzz.h"

void llvmlsp::fuzz(StringRef input) {
  Message message = parseMessage(input);
  require(message.kind != Message::Request || !message.id.getAsNull());
  require(message.kind != Message::Malformed || !message.method.empty());
}
