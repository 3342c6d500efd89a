#include "Legacy/Upgrade.h"

#include "Lsp/Features/Features.h"

namespace llvmlsp {

/// Small edits keep the editor's cursors and folds in place, but past this many
/// they cost more than the whole text.
constexpr size_t kMostEdits = 2000;

static void offerUpgrade(const Server &server, File &file, Range range,
                         json::Array &actions) {
  std::vector<Diagnostic> diagnostics = file.diagnostics();
  json::Array touched;
  for (const Diagnostic &diagnostic : diagnostics)
    if (const Finding &finding = diagnostic.finding;
        finding.code == Code::LegacySyntax && finding.range.touches(range))
      touched.push_back(diagnosticToJSON(server, file, diagnostic));
  if (touched.empty())
    return;

  Upgrade upgrade = planUpgrade(file.document(), diagnostics);
  if (upgrade.edits.size() > kMostEdits) {
    std::string text =
        applyEdits(file.document().text(), std::move(upgrade.edits));
    upgrade.edits = {{{0, file.document().size()}, std::move(text)}};
  }
  json::Object action{{"title", "Rewrite this file in MLIR 22's syntax"},
                      {"kind", "quickfix"},
                      {"diagnostics", std::move(touched)}};
  if (!upgrade.edits.empty()) {
    action["edit"] =
        server.positions(file).workspaceEdit(file.name, upgrade.edits);
    action["isPreferred"] = true;
  } else if (!upgrade.obstacles.empty() &&
             server.clientSupports("textDocument.codeAction.disabledSupport")) {
    const Finding &obstacle = upgrade.obstacles.front();
    std::string line =
        std::to_string(file.document().lineAt(obstacle.range.begin) + 1);
    action["disabled"] = json::Object{
        {"reason", jsonText("line " + line + ": " + obstacle.message)}};
  } else {
    return;
  }
  actions.push_back(std::move(action));
}

void addUpgrade(Server &server) {
  server.actionProviders.emplace_back(
      std::bind_front(offerUpgrade, std::cref(server)));
}

} // namespace llvmlsp
