#include "Fuzz.h"
#include "Lsp/Connection.h"

void llvmlsp::fuzz(StringRef input) {
  Message message = parseMessage(input);
  require(message.kind != Message::Request || !message.id.getAsNull());
  require(message.kind != Message::Malformed || !message.method.empty());
}
