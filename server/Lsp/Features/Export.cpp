// Translations that are to be kept, so that nothing may be abridged or stale.
#include "Base/Printable.h"
#include "Lsp/Features/Features.h"
#include "Lsp/Features/Preview.h"
#include "Platform/Rewrite.h"
#include "Workspace/TranslationScope.h"

namespace llvmlsp {
namespace {

struct ExportParams : TranslateParams {
  /// The path of a file to write the result to.
  std::optional<std::string> savePath;
};

bool fromJSON(const json::Value &value, ExportParams &params, json::Path path) {
  std::optional<std::string> uri;
  if (!fromJSON(value, static_cast<TranslateParams &>(params), path) ||
      !json::ObjectMapper(value, path).map("saveAs", uri))
    return false;
  params.savePath = uri ? pathOf(*uri) : std::nullopt;
  if (uri && !params.savePath) {
    path.field("saveAs").report("expected the URI of a file");
    return false;
  }
  return true;
}

void listParts(const Server &server, File &file, const DocumentParams &,
               Reply reply) {
  const Document &document = file.document();
  Positions positions = server.positions(file);
  reply.stream([&](json::OStream &out) {
    out.array([&] {
      for (const ModuleExtent &part : modulesIn(document, {0, document.size()}))
        out.object([&] {
          writeRange(out, "range", positions.rangeOf(part.range));
          out.attribute("position", positions.positionOf(part.offset));
          if (!part.title.empty())
            out.attribute("module", jsonText(part.title));
        });
    });
  });
}

std::optional<TranslationScope> scopeOf(const Server &server, const File &file,
                                        const TranslateParams &params) {
  if (!params.position)
    return file.isLog() ? std::nullopt : wholeFile(file);
  Offset offset = server.positions(file).offsetOf(*params.position);
  Node *node = file.document().nodeAt(offset);
  if (params.isFunction)
    return node ? functionScope(file, *node) : std::nullopt;
  TranslationScope scope = moduleAt(file, offset);
  return holdsFatalItem(file, scope.range) ? std::nullopt
                                           : std::optional(std::move(scope));
}

void translate(Server &server, File &file, const ExportParams &params,
               Reply reply) {
  std::optional<TranslationScope> scope = scopeOf(server, file, params);
  Preview result = {file.version};
  if (!scope) {
    result.obstacle = obstacleOf(server, file, {0, file.document().size()},
                                 {file.isLog() ? "choose one dump of the log"
                                  : file.document().hasParts()
                                      ? "choose one part of the test"
                                      : "it cannot be translated safely"});
    return result.send(std::move(reply));
  }
  TranslateQuery query = std::move(scope->complete(file, params.output));
  query.fileName = pathOf(file.name).value_or(file.name);
  server.ask(
      query, std::move(reply),
      [&server, &file, text = file.watchText(), scope = std::move(*scope),
       result, savePath = params.savePath](Outcome<Translated> outcome,
                                           Reply reply) mutable {
        if (text.expired())
          return reply.fail(lsp::ErrorCode::ContentModified,
                            "the document has changed");
        auto [listing, status, report] = orRefusal(std::move(outcome));
        scope.place(status);
        if (status.error)
          result.obstacle =
              obstacleOf(server, file, scope.range, *status.error);
        else if (savePath)
          if (llvm::Error error = replaceFile(*savePath, listing.text))
            return reply.fail(lsp::ErrorCode::RequestFailed,
                              "cannot write '" + *savePath +
                                  "': " + llvm::toString(std::move(error)));
        result.text = std::move(listing.text);
        result.notes = std::move(status.notes);
        for (const Finding &omission : status.omissions)
          result.notes.push_back(
              llvm::formatv("Line {0}: {1}.",
                            file.document().lineAt(omission.range.begin) + 1,
                            omission.message));
        result.send(std::move(reply));
      });
}

} // namespace

void addExport(Server &server) {
  server.onDocumentRequest<DocumentParams>(
      "mlirLlvm/parts", std::bind_front(listParts, std::cref(server)));
  server.onDocumentRequest<ExportParams>(
      "mlirLlvm/export",
      [&server](File &file, const ExportParams &params, Reply reply) {
        // Only a finished check rules out a hang.
        server.whenChecked(file, std::nullopt, std::move(reply),
                           [&server, &file, params](Reply reply) {
                             translate(server, file, params, std::move(reply));
                           });
      });
}

} // namespace llvmlsp
