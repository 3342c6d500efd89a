#include "Versions/Upgrade.h"

#include "Lsp/Features/Features.h"

namespace llvmlsp {

/// Small edits keep the editor's cursors and folds in place, but past this many
/// they cost more than the whole text.
constexpr size_t kMostEdits = 2000;

static json::Array legacyDiagnosticsAt(const Server &server, File &file,
                                       Range range) {
  json::Array touched;
  for (const Diagnostic &diagnostic : file.diagnostics())
    if (const Finding &finding = diagnostic.finding;
        finding.code == Code::LegacySyntax && finding.range.touches(range))
      touched.push_back(diagnosticToJSON(server, file, diagnostic));
  return touched;
}

/// Needs nothing of the document but `text`, so any thread may run it.
static Upgrade planCompactUpgrade(StringRef text, ArrayRef<Range> chunks,
                                  MlirVersion version) {
  Upgrade upgrade = planUpgrade(text, chunks, version);
  if (upgrade.edits.size() > kMostEdits)
    upgrade.edits = {{Range::sized(0, text.size()),
                      applyEdits(text, std::move(upgrade.edits))}};
  return upgrade;
}

static void offerUpgrade(const Server &server, File &file, Range range,
                         json::Array &actions) {
  json::Array touched = legacyDiagnosticsAt(server, file, range);
  if (touched.empty())
    return;
  std::string title =
      "Rewrite this file in MLIR " +
      std::to_string(std::min(file.mlirVersion(), MlirVersion::kOwn)) +
      "'s syntax";
  json::Object action{{"title", title},
                      {"kind", "quickfix"},
                      {"diagnostics", std::move(touched)}};
  if (resolvesEdits(server)) {
    action["data"] = file.name;
    action["isPreferred"] = true;
    return actions.push_back(std::move(action));
  }
  Upgrade upgrade =
      planCompactUpgrade(file.document().text(),
                         outdatedChunks(file.document(), file.diagnostics()),
                         {file.mlirVersion()});
  if (!upgrade.edits.empty()) {
    action["edit"] =
        server.positions(file).workspaceEdit(file.name, upgrade.edits);
    action["isPreferred"] = true;
    if (!upgrade.obstacles.empty())
      action["title"] =
          title + ", except the chunk that line " +
          std::to_string(
              file.document().lineAt(upgrade.obstacles.front().range.begin) +
              1) +
          " blocks";
  } else if (!upgrade.obstacles.empty() &&
             server.clientSupports("textDocument.codeAction.disabledSupport")) {
    action["disabled"] = json::Object{
        {"reason", jsonText(describeObstacle(file.document(), upgrade))}};
  } else {
    return;
  }
  actions.push_back(std::move(action));
}

static void resolve(Server &server, File &file, json::Object action,
                    Reply reply) {
  server.offLoop(
      file, std::move(reply),
      [version = file.mlirVersion(), text = file.document().text(),
       chunks = outdatedChunks(file.document(), file.diagnostics())] {
        return planCompactUpgrade(text, chunks, {version});
      },
      [&server, &file, action = std::move(action)](const Upgrade &upgrade,
                                                   Reply reply) mutable {
        std::string reason = "there is nothing to rewrite";
        // VS Code does not show why a request to resolve has failed.
        if (!upgrade.obstacles.empty()) {
          reason = describeObstacle(file.document(), upgrade);
          server.showMessage(Server::MessageType::Warning, reason);
        }
        if (upgrade.edits.empty())
          return reply.fail(lsp::ErrorCode::RequestFailed, jsonText(reason));
        action["edit"] =
            server.positions(file).workspaceEdit(file.name, upgrade.edits);
        reply(std::move(action));
      });
}

bool resolvesEdits(const Server &server) {
  return server.clientSupports("textDocument.codeAction.dataSupport") &&
         server.clientLists("textDocument.codeAction.resolveSupport.properties",
                            "edit");
}

bool needsWholeCheck(const Server &server, File &file, Range range) {
  return !file.isComplete() && !resolvesEdits(server) &&
         !legacyDiagnosticsAt(server, file, range).empty();
}

namespace {

struct Action {
  json::Object fields;
};

bool fromJSON(const json::Value &value, Action &action, json::Path path) {
  if (value.getAsObject())
    action.fields = *value.getAsObject();
  else
    path.report("expected an object");
  return value.getAsObject();
}

} // namespace

void addUpgrade(Server &server) {
  server.actionProviders.emplace_back(
      std::bind_front(offerUpgrade, std::cref(server)));
  server.onRequest<Action>("codeAction/resolve", [&server](Action action,
                                                           Reply reply) {
    std::optional<StringRef> uri = action.fields.getString("data");
    if (!uri)
      return reply(std::move(action.fields));
    if (File *file = server.findOrFail(*uri, reply))
      server.whenChecked(
          *file, std::nullopt, std::move(reply),
          [&server, file, action = std::move(action)](Reply reply) mutable {
            resolve(server, *file, std::move(action.fields), std::move(reply));
          });
  });
}

} // namespace llvmlsp
