// The two requests that upstream's VS Code extension makes of its server.
#include "Lsp/Features/Editing/Bytecode.h"

#include "Lit/Reproducer.h"
#include "Lsp/Features/Editing/Editing.h"
#include "Platform/Files.h"
#include "Workspace/BytecodeReading.h"

#include "llvm/Support/Base64.h"

namespace llvmlsp {
namespace {

struct UriParams : DocumentParams {};

bool fromJSON(const json::Value &value, UriParams &params, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("uri", params.uri);
}

void refuse(StringRef error, Reply &reply) {
  reply.fail(lsp::ErrorCode::RequestFailed,
             "cannot convert: " + jsonText(error));
}

void write(Server &server, const ConversionQuery &query, Reply reply) {
  server.ask(
      query, std::move(reply),
      [](const Outcome<Conversion> &outcome, Reply reply) {
        const auto *result = std::get_if<Conversion>(&outcome);
        if (!result)
          return refuse(describe(std::get<Death>(outcome)), reply);
        if (!result->error.empty())
          return refuse(result->error, reply);
        reply(json::Object{{"output", llvm::encodeBase64(result->output)}});
      });
}

void read(Server &server, const std::shared_ptr<BytecodeReading> &reading,
          Reply reply, const std::function<void(std::string, Reply)> &use) {
  server.ask(reading->query, std::move(reply),
             [&server, reading, use](Outcome<Conversion> outcome, Reply reply) {
               std::optional<Conversion> result =
                   reading->take(std::move(outcome));
               if (!result)
                 return read(server, reading, std::move(reply), use);
               if (!result->error.empty())
                 return refuse(result->error, reply);
               use(std::move(result->output), std::move(reply));
             });
}

void toBytecode(Server &server, File &file, const UriParams &, Reply reply) {
  const Document &document = file.document();
  if (const Node *last = document.nodeAt(document.size());
      last && last->scope->chunk->split)
    return reply.fail(
        lsp::ErrorCode::RequestFailed,
        document.hasParts()
            ? "cannot convert a test that split-file divides"
            : "cannot convert a split file: remove its '// -----' lines");
  write(server,
        {withConsoleBlanked(document.text()),
         pathOf(file.name).value_or(file.name), true},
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
  readBytecode(server, std::move(*bytes), *path, std::move(reply),
               [](const std::string &text, Reply reply) {
                 reply(json::Object{{"output", jsonText(text)}});
               });
}

} // namespace

void readBytecode(Server &server, std::string bytes, const std::string &path,
                  Reply reply,
                  const std::function<void(std::string, Reply)> &use) {
  read(server,
       std::make_shared<BytecodeReading>(
           std::move(bytes), path,
           server.workspace.configurationFor(path).settings.tool),
       std::move(reply), use);
}

void addBytecode(Server &server) {
  lsp::URIForFile::registerSupportedScheme("mlir.bytecode-mlir");
  lsp::URIForFile::registerSupportedScheme("mlir-llvm-bytecode");
  server.onDocumentRequest<UriParams>(
      "mlir/convertToBytecode", std::bind_front(toBytecode, std::ref(server)));
  server.onRequest<UriParams>("mlir/convertFromBytecode",
                              std::bind_front(fromBytecode, std::ref(server)));
}

} // namespace llvmlsp
