// The two requests that upstream's VS Code extension makes of its server.
#include "Messages/Bytecode.h"

#include "Lsp/Features/Editing/Editing.h"
#include "Lsp/Features/Editing/SourceFiles.h"
#include "Platform/Files.h"

#include "llvm/Support/Base64.h"

namespace llvmlsp {
namespace {

struct UriParams : DocumentParams {};

bool fromJSON(const json::Value &value, UriParams &params, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("uri", params.uri);
}

void convert(Server &server, const ConversionQuery &query, Reply reply) {
  server.ask(query, std::move(reply),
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
  llvm::Expected<std::string> bytes = readRegularFile(*path);
  if (!bytes)
    return reply.fail(lsp::ErrorCode::RequestFailed,
                      llvm::toString(bytes.takeError()));
  convert(server, {std::move(*bytes), *path, false}, std::move(reply));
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
