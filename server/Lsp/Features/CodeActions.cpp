#include "Findings/Directives.h"
#include "Lsp/Features/Features.h"

namespace llvmlsp {
namespace {

/// The kind of an action that hides a diagnostic and corrects nothing. VS Code
/// leaves only source actions out of its menu of quick fixes, in which Enter
/// picks the first action, of whatever kind.
constexpr llvm::StringLiteral kSilencingKind = "source.silence";

struct CodeActionParams : RangeParams {
  std::optional<std::vector<std::string>> only;
  /// The editor asks by itself, as it does on saving.
  bool isAutomatic = false;
};

bool fromJSON(const json::Value &value, CodeActionParams &params,
              json::Path path) {
  constexpr int64_t kAutomatic = 2;
  const json::Value *trigger = lookUp(value, "context.triggerKind");
  params.isAutomatic = trigger && trigger->getAsInteger() == kAutomatic;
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
              json::Array &actions, json::Array &silencers) {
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
}

void addSuggestions(const Server &server, File &file, Range range,
                    json::Array &actions) {
  for (const Fix &fix : file.suggestionsAt(range))
    actions.push_back(actionFor(server, file, fix, "refactor.rewrite"));
}

constexpr llvm::StringLiteral kApplyEdit = "mlirLlvm.applyEdit";

struct EditParams {
  json::Value edit = nullptr;
};

bool fromJSON(const json::Value &value, EditParams &params, json::Path) {
  params.edit = value;
  return true;
}

/// Converts the actions to commands, for a client that takes nothing else.
json::Array asCommands(const Server &server, json::Array actions) {
  json::Array commands;
  for (json::Value &value : actions) {
    json::Object &action = *value.getAsObject();
    if (json::Value *own = action.get("command"))
      commands.push_back(std::move(*own));
    else if (action.get("edit") && server.clientSupports("workspace.applyEdit"))
      commands.push_back(
          json::Object{{"title", action["title"]},
                       {"command", kApplyEdit},
                       {"arguments", json::Array{std::move(action["edit"])}}});
  }
  return commands;
}

json::Array actionsAt(const Server &server, File &file,
                      const CodeActionParams &params) {
  Range range = server.positions(file).rangeOf(params.range);
  json::Array all, silencers;
  addFixes(server, file, range, all, silencers);
  addSuggestions(server, file, range, all);
  for (const Server::ActionProvider &provider : server.actionProviders)
    provider(file, range, all);
  addExpectations(server, file, range, silencers);
  // These come last, since editors choose the first at a key press. An editor
  // that runs all source actions on saving must not get them.
  if (!params.isAutomatic || !params.only)
    for (json::Value &silencer : silencers) {
      (*silencer.getAsObject())["kind"] = kSilencingKind;
      all.push_back(std::move(silencer));
    }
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
  bool takesLiterals =
      server.clientSupports("textDocument.codeAction.codeActionLiteralSupport");
  server.capabilities["codeActionProvider"] = true;
  if (takesLiterals)
    server.capabilities["codeActionProvider"] =
        json::Object{{"codeActionKinds",
                      {"quickfix", "refactor.extract", "refactor.rewrite",
                       "source", kSilencingKind}},
                     {"resolveProvider", resolvesEdits(server)}};
  else
    server.onCommand<EditParams>(kApplyEdit, [&server](EditParams params,
                                                       Reply reply) {
      server.connection.call("workspace/applyEdit",
                             json::Object{{"edit", std::move(params.edit)}});
      reply(nullptr);
    });

  server.onDocumentRequest<CodeActionParams>(
      "textDocument/codeAction",
      [&server, takesLiterals](File &file, CodeActionParams params,
                               Reply reply) {
        // A fix must fit the text, so the item under the cursor is checked
        // first.
        Range range = server.positions(file).rangeOf(params.range);
        auto answer = [&server, &file, takesLiterals, version = file.version,
                       params = std::move(params)](Reply reply) {
          if (file.version != version)
            return reply.fail(lsp::ErrorCode::ContentModified,
                              "the document has changed");
          json::Array actions = actionsAt(server, file, params);
          reply(takesLiterals ? std::move(actions)
                              : asCommands(server, std::move(actions)));
        };
        server.whenChecked(file, range.begin, std::move(reply),
                           [&server, &file, range, answer](Reply reply) {
                             if (needsWholeCheck(server, file, range))
                               server.whenChecked(file, std::nullopt,
                                                  std::move(reply), answer);
                             else
                               answer(std::move(reply));
                           });
      });
}

} // namespace llvmlsp
