#include "Lsp/Features/Features.h"

namespace llvmlsp {
namespace {

json::Value versionOf(const File &file) {
  const Configuration &configuration = file.configuration();
  bool isGiven = configuration.settings.mlirVersion != 0;
  // Each dump of a log is read by its own syntax.
  if (!isGiven && file.isLog())
    return nullptr;
  json::Object result{{"version", file.mlirVersion()},
                      {"origin", isGiven ? "settings"
                                 : file.mlirVersion() != MlirVersion::kOwn
                                     ? "syntax"
                                     : "default"}};
  if (isGiven && !configuration.versionFrom.empty())
    result["projectFile"] = jsonText(configuration.versionFrom);
  return result;
}

void version(Server &server, File &file, const DocumentParams &, Reply reply) {
  if (file.configuration().settings.mlirVersion != 0 || file.isLog())
    return reply(versionOf(file));
  server.whenChecked(file, std::nullopt, std::move(reply),
                     [&file](Reply reply) { reply(versionOf(file)); });
}

} // namespace

void addVersion(Server &server) {
  server.onDocumentRequest<DocumentParams>(
      "mlirLlvm/mlirVersion", std::bind_front(version, std::ref(server)));
}

} // namespace llvmlsp
