#include "Findings/Directives.h"
#include "Lsp/Features/Features.h"

namespace llvmlsp {
namespace {

struct CodeActionParams : RangeParams {
  std::optional<std::vector<std::string>> only;
};

bool fromJSON(const json::Value &value, CodeActionParams &params,
              json::Path path) {
  const json::Value *only = lookUp(value, "context.only");
  return fromJSON(value, static_cast<RangeParams &>(params), path) &&
         (!only || fromJSON(*only, params.only, path.field("only")));
}

json::Object actionFor(const Server &server, const File &file, const Fix &fix,
                       StringRef kind) {
  return json::Object{
      {"title", jsonText(fix.title)},
      {"kind", kind},
      {"edit", server.positions(file).workspaceEdit(file.name, fix.edits)}};
}

void addFixes(const Server &server, File &file, Range range,
              json::Array &actions) {
  json::Array silencers;
  for (const Diagnostic &diagnostic : file.diagnostics(range)) {
    const Finding &finding = diagnostic.finding;
    if (!finding.range.touches(range))
      continue;
    auto add = [&](json::Array &list, const Fix &fix) {
      json::Object action = actionFor(server, file, fix, "quickfix");
      action["diagnostics"] =
          json::Array{diagnosticToJSON(server, file, diagnostic)};
      if (fix.isCertain)
        action["isPreferred"] = true;
      list.push_back(std::move(action));
    };
    for (const Fix &fix : finding.fixes)
      add(actions, fix);
    // An error stops the toolchain whether or not we mention it.
    if (diagnostic.severity == Severity::Warning ||
        diagnostic.severity == Severity::Information)
      add(silencers,
          {"Ignore " + spellingOf(finding.code).str() + " on this line",
           {commentAbove(file.document(), finding.range.begin,
                         ignoreComment(finding.code))}});
  }
  for (json::Value &silencer : silencers)
    actions.push_back(std::move(silencer));
}

void addSuggestions(const Server &server, File &file, Range range,
                    json::Array &actions) {
  for (const Fix &fix : file.suggestionsAt(range))
    actions.push_back(actionFor(server, file, fix, "refactor.rewrite"));
}

json::Array actionsAt(const Server &server, File &file,
                      const CodeActionParams &params) {
  Range range = server.positions(file).rangeOf(params.range);
  json::Array all;
  addFixes(server, file, range, all);
  addSuggestions(server, file, range, all);
  for (const Server::ActionProvider &provider : server.actionProviders)
    provider(file, range, all);
  if (!params.only)
    return all;

  json::Array wanted;
  for (json::Value &action : all) {
    std::string kind =
        action.getAsObject()->getString("kind").value_or("").str() + ".";
    if (llvm::any_of(*params.only, [&](const std::string &only) {
          return kind.starts_with(only + ".");
        }))
      wanted.push_back(std::move(action));
  }
  return wanted;
}

} // namespace

void addCodeActions(Server &server) {
  server.capabilities["codeActionProvider"] = json::Object{
      {"codeActionKinds", {"quickfix", "refactor.rewrite", "source"}}};
  server.onDocumentRequest<CodeActionParams>(
      "textDocument/codeAction",
      [&server](File &file, CodeActionParams params, Reply reply) {
        // A fix must fit the text, so the item under the cursor is checked
        // first.
        Offset offset = server.positions(file).offsetOf(params.range.start);
        file.whenChecked(offset, [&server, &file, version = file.version,
                                  params = std::move(params),
                                  reply = std::move(reply)]() mutable {
          if (file.version == version)
            reply(actionsAt(server, file, params));
          else
            reply.fail(lsp::ErrorCode::ContentModified,
                       "the document has changed");
        });
      });
}

} // namespace llvmlsp
