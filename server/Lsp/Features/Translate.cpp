#include "Lsp/Features/Features.h"
#include "Lsp/Features/Preview.h"
#include "Lsp/Features/ResultFiles.h"

namespace llvmlsp {
namespace {

constexpr llvm::StringLiteral kCommand = "mlirLlvm.translate";

void show(Server &server, ResultFiles &resultFiles,
          const TranslateParams &params, const Preview &preview) {
  if (preview.obstacle)
    server.showMessage(Server::MessageType::Error,
                       "It does not translate: " + preview.obstacle->message);
  else
    resultFiles.show(params.uri, params.output.isAssembly ? ".s" : ".ll",
                     preview.text);
}

} // namespace

void addTranslate(Server &server) {
  auto previews = std::make_shared<Previews>(server);
  server.workspace.onClosing.emplace_back(
      [previews](File &file) { previews->forget(file.name); });
  server.onDocumentRequest<TranslateParams>(
      "mlirLlvm/translate",
      [previews](File &file, const TranslateParams &params, Reply reply) {
        previews->translate(file, params, std::move(reply),
                            [](const Preview &preview, Reply reply) {
                              preview.send(std::move(reply));
                            });
      });

  server.onCommand<TranslateParams>(
      kCommand,
      [&server, previews, resultFiles = std::make_shared<ResultFiles>(server)](
          const TranslateParams &params, Reply reply) {
        if (File *file = server.findOrFail(params.uri, reply))
          previews->translate(*file, params, std::move(reply),
                              [&server, resultFiles,
                               params](const Preview &preview, Reply reply) {
                                show(server, *resultFiles, params, preview);
                                preview.send(std::move(reply));
                              });
      });

  server.actionProviders.emplace_back(
      [&server](File &file, Range range, json::Array &actions) {
        json::Object params{
            {"textDocument", json::Object{{"uri", file.name}}},
            {"position", server.positions(file).positionOf(range.begin)}};
        actions.push_back(json::Object{
            {"title", "Show LLVM IR"},
            {"kind", "source"},
            {"command",
             json::Object{{"title", "Show LLVM IR"},
                          {"command", kCommand},
                          {"arguments", json::Array{std::move(params)}}}}});
      });
}

} // namespace llvmlsp
