#include "Lsp/Features/Features.h"
#include "Lsp/Features/Preview.h"
#include "Platform/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {
namespace {

constexpr llvm::StringLiteral kCommand = "mlirLlvm.translate";

/// The files through which editors without a preview of their own see a result.
/// They last as long as the server.
class Showcase {
public:
  Showcase() = default;
  Showcase(const Showcase &) = delete;
  ~Showcase() {
    if (!folder.empty())
      std::ignore = llvm::sys::fs::remove_directories(folder);
  }

  llvm::Expected<lsp::URIForFile> write(const TranslateParams &params,
                                        StringRef text) {
    if (folder.empty())
      if (std::error_code error =
              llvm::sys::fs::createUniqueDirectory("mlir-llvm-lsp", folder))
        return llvm::errorCodeToError(error);
    llvm::SmallString<128> path = folder;
    llvm::sys::path::append(path,
                            llvm::sys::path::stem(params.uri).take_back(100) +
                                (params.output.isAssembly ? ".s" : ".ll"));
    if (llvm::Error error = writeFile(path, text))
      return error;
    return lsp::URIForFile::fromFile(path);
  }

private:
  llvm::SmallString<128> folder;
};

void show(Server &server, Showcase &showcase, const TranslateParams &params,
          const Preview &preview) {
  using enum Server::MessageType;
  if (preview.obstacle)
    return server.showMessage(Error, "It does not translate: " +
                                         preview.obstacle->message);
  llvm::Expected<lsp::URIForFile> uri = showcase.write(params, preview.text);
  if (!uri)
    server.showMessage(Error, "The translation cannot be shown: " +
                                  llvm::toString(uri.takeError()));
  else if (server.clientSupports("window.showDocument.support"))
    server.connection.call("window/showDocument",
                           json::Object{{"uri", *uri}, {"takeFocus", true}});
  else
    server.showMessage(Info, "The translation is in " + uri->file());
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
      kCommand, [&server, previews, showcase = std::make_shared<Showcase>()](
                    const TranslateParams &params, Reply reply) {
        if (File *file = server.findOrFail(params.uri, reply))
          previews->translate(
              *file, params, std::move(reply),
              [&server, showcase, params](const Preview &preview, Reply reply) {
                show(server, *showcase, params, preview);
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
