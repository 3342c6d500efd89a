#include "Messages/Import.h"

#include "Lsp/Features/Features.h"
#include "Platform/Files.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {
namespace {

struct ImportParams {
  std::optional<std::string> text;
  std::optional<std::string> uri;
  std::optional<lsp::Range> range;
};

bool fromJSON(const json::Value &value, ImportParams &params, json::Path path) {
  json::ObjectMapper mapper(value, path);
  if (!mapper || !mapper.map("text", params.text) ||
      !mapper.map("uri", params.uri) || !mapper.map("range", params.range))
    return false;
  if (!params.text && !params.uri)
    path.report("expected 'text' or 'uri'");
  return params.text || params.uri;
}

llvm::Expected<std::string> bytesOf(Server &server, ImportParams params) {
  if (params.text)
    return std::move(*params.text);
  if (const File *file = server.workspace.find(*params.uri))
    return file->document().text();
  llvm::Expected<lsp::URIForFile> uri = lsp::URIForFile::fromURI(*params.uri);
  if (!uri)
    return uri.takeError();
  return readRegularFile(uri->file());
}

std::string withLine(const ImportMessage &message) {
  return jsonText(
      message.line
          ? llvm::formatv("line {0}: {1}", message.line, message.text).str()
          : message.text);
}

void sendImported(const Outcome<Imported> &outcome, Reply reply) {
  if (const auto *death = std::get_if<Death>(&outcome))
    return reply.fail(lsp::ErrorCode::RequestFailed, describe(*death));
  const auto &imported = std::get<Imported>(outcome);
  if (imported.error)
    return reply.fail(lsp::ErrorCode::RequestFailed, withLine(*imported.error));
  json::Array warnings(llvm::map_range(imported.warnings, withLine));
  if (!imported.note.empty())
    warnings.push_back(jsonText(imported.note));
  reply(json::Object{{"text", jsonText(imported.text)},
                     {"warnings", std::move(warnings)}});
}

} // namespace

void addImport(Server &server) {
  server.onRequest<ImportParams>(
      "mlirLlvm/import", [&server](ImportParams params, Reply reply) {
        std::optional<lsp::Range> range = params.range;
        llvm::Expected<std::string> bytes = bytesOf(server, std::move(params));
        if (!bytes)
          return reply.fail(lsp::ErrorCode::RequestFailed,
                            llvm::toString(bytes.takeError()));

        ImportQuery query = {std::move(*bytes)};
        if (range) {
          Document document;
          document.replaceAll(query.bytes);
          if (Range selected =
                  Positions(document, server.encoding).rangeOf(*range);
              !selected.empty())
            query.selection = selected;
        }
        server.ask(query, std::move(reply), sendImported);
      });
}

} // namespace llvmlsp
