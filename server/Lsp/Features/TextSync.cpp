#include "Lsp/Features/Features.h"

namespace llvmlsp {
namespace {

/// Returns a view, since the text may be hundreds of megabytes.
llvm::Expected<StringRef> stringAt(const json::Value &value, StringRef keys) {
  const json::Value *found = lookUp(value, keys);
  if (std::optional<StringRef> text =
          found ? found->getAsString() : std::nullopt)
    return *text;
  return llvm::createStringError("expected a string at " + keys);
}

int64_t versionIn(const json::Value &params) {
  const json::Value *version = lookUp(params, "textDocument.version");
  return version ? version->getAsInteger().value_or(0) : 0;
}

llvm::Error didOpen(Server &server, const json::Value &params) {
  StringRef uri, text;
  if (llvm::Error error = stringAt(params, "textDocument.uri").moveInto(uri))
    return error;
  if (llvm::Error error = stringAt(params, "textDocument.text").moveInto(text))
    return error;
  File &file = server.workspace.open(uri, pathOf(uri).value_or(""));
  file.version = versionIn(params);
  file.checkAsWhole(File::Timing::WhenTypingPauses);
  file.setText(text);
  return llvm::Error::success();
}

llvm::Error applyChange(Server &server, File &file, const json::Value &change) {
  StringRef text;
  if (llvm::Error error = stringAt(change, "text").moveInto(text))
    return error;
  const json::Value *rawRange = lookUp(change, "range");
  if (!rawRange || rawRange->getAsNull()) {
    server.edits.flush();
    file.setText(text);
    return llvm::Error::success();
  }
  // This limit is well below the size at which an offset overflows.
  if (file.document().size() + text.size() > 2048 * limits::kMebibyte)
    return llvm::createStringError("the document would grow past 2 GiB");
  llvm::Expected<lsp::Range> range = Server::parse<lsp::Range>(*rawRange);
  if (range)
    server.edits.add(file, *range, text, server.encoding);
  return range.takeError();
}

llvm::Error didChange(Server &server, const json::Value &params) {
  StringRef uri;
  if (llvm::Error error = stringAt(params, "textDocument.uri").moveInto(uri))
    return error;
  File *file = server.workspace.find(uri);
  if (!file)
    return llvm::createStringError("the document is not open: " + uri);
  const json::Value *changes = lookUp(params, "contentChanges");
  if (!changes || !changes->getAsArray())
    return llvm::createStringError("expected an array at contentChanges");

  file->version = versionIn(params);
  for (const json::Value &change : *changes->getAsArray())
    if (llvm::Error error = applyChange(server, *file, change))
      return error;
  return llvm::Error::success();
}

llvm::Error didClose(Server &server, const json::Value &params) {
  llvm::Expected<StringRef> uri = stringAt(params, "textDocument.uri");
  if (uri)
    server.workspace.close(*uri);
  return uri.takeError();
}

} // namespace

void addTextSync(Server &server) {
  server.capabilities["textDocumentSync"] = json::Object{
      {"openClose", true},
      {"change", static_cast<int>(lsp::TextDocumentSyncKind::Incremental)}};
  server.onNotification("textDocument/didOpen",
                        std::bind_front(didOpen, std::ref(server)));
  server.onNotification("textDocument/didChange",
                        std::bind_front(didChange, std::ref(server)));
  server.onNotification("textDocument/didClose",
                        std::bind_front(didClose, std::ref(server)));
}

} // namespace llvmlsp
