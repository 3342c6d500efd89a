// The two requests that upstream's VS Code extension makes of its server.
#include "lib/Query/Bytecode.h"

#include "lib/Source/Limits.h"
#include "server/Lsp/Features/Editing/Editing.h"
#include "server/Lsp/Features/Editing/SourceFiles.h"

#include "llvm/Support/Base64.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace llvmlsp {
namespace {

struct UriParams : DocumentParams {};

bool fromJSON(const json::Value &value, UriParams &params, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("uri", params.uri);
}

void convert(Server &server, const ConversionQuery &query, Reply reply) {
  server.ask(query, Budget::forSlice(query.input.size()), std::move(reply),
             [toBytecode = query.toBytecode](Outcome<Conversion> outcome,
                                             Reply reply) {
               const auto *result = std::get_if<Conversion>(&outcome);
               std::string error =
                   result ? result->error : describe(std::get<Death>(outcome));
               if (!error.empty())
                 return reply.fail(lsp::ErrorCode::RequestFailed,
                                   "cannot convert: " + jsonText(error));
               reply(json::Object{
                   {"output", toBytecode ? llvm::encodeBase64(result->output)
                                         : jsonText(result->output)}});
             });
}

void toBytecode(Server &server, File &file, const UriParams &, Reply reply) {
  const Document &document = file.document();
  if (const Node *last = document.nodeAt(document.size());
      last && last->scope->chunk->split)
    return reply.fail(
        lsp::ErrorCode::RequestFailed,
        "cannot convert a split file: remove its '// -----' lines");
  convert(server,
          {document.text(), pathOf(file.name).value_or(file.name), true},
          std::move(reply));
}

void fromBytecode(Server &server, const UriParams &params, Reply reply) {
  std::optional<std::string> path = pathOf(params.uri);
  if (!path)
    return reply.fail(lsp::ErrorCode::InvalidParams,
                      "not the URI of a file: " + params.uri);
  auto refuse = [&](const Twine &reason) {
    reply.fail(lsp::ErrorCode::RequestFailed,
               jsonText(("cannot read " + *path + ": " + reason).str()));
  };
  llvm::sys::fs::file_status status;
  if (std::error_code error = llvm::sys::fs::status(*path, status))
    return refuse(error.message());
  if (!is_regular_file(status) || status.getSize() > limits::kDocumentBytes)
    return refuse("not a regular file within the limit on a document's size");
  auto buffer = llvm::MemoryBuffer::getFile(*path);
  if (!buffer)
    return refuse(buffer.getError().message());
  convert(server, {(*buffer)->getBuffer().str(), *path, false},
          std::move(reply));
}

} // namespace

void addBytecode(Server &server) {
  lsp::URIForFile::registerSupportedScheme("mlir.bytecode-mlir");
  server.onDocumentRequest<UriParams>(
      "mlir/convertToBytecode", std::bind_front(toBytecode, std::ref(server)));
  server.onRequest<UriParams>("mlir/convertFromBytecode",
                              std::bind_front(fromBytecode, std::ref(server)));
}

} // namespace llvmlsp
