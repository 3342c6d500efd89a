// The code action Update CHECK Lines, which does what `test --update` does.
#include "Lit/Checks.h"
#include "Lit/RunLine.h"
#include "Lsp/Features/Features.h"
#include "Syntax/OpKinds.h"
#include "Workspace/TestRun.h"
#include "Workspace/TestUpdate.h"

namespace llvmlsp {
namespace {

constexpr llvm::StringLiteral kUpdateCommand = "mlirLlvm.updateChecks";
constexpr llvm::StringLiteral kUpdateTitle = "Update CHECK Lines";

struct UpdateChecksParams : DocumentParams {
  /// Without one, all of the file's checks are updated.
  std::optional<lsp::Range> range;
  /// The version of the document that `range` is meant for.
  std::optional<int64_t> version;
};

bool fromJSON(const json::Value &value, UpdateChecksParams &params,
              json::Path path) {
  if (const json::Value *version = lookUp(value, "textDocument.version"))
    params.version = version->getAsInteger();
  const json::Value *range = lookUp(value, "range");
  return fromJSON(value, static_cast<DocumentParams &>(params), path) &&
         (!range ||
          fromJSON(*range, params.range.emplace(), path.field("range")));
}

/// Returns whether `range` is in a function or on a check, in a file that has a
/// RUN line with FileCheck.
bool hasChecksToUpdate(const Document &document, Range range) {
  FileCheckOptions all = {.prefixes = {}};
  anyInvocation(
      readRunLines(document.text({0, std::min(document.size(), kHeadOfTest)})),
      [&](const Invocation &call) {
        if (call.program == "FileCheck")
          if (std::optional<FileCheckOptions> options =
                  llvm::expectedToOptional(
                      FileCheckOptions::parse(call.arguments)))
            llvm::append_range(all.prefixes, options->prefixes);
        return false;
      });
  if (all.prefixes.empty())
    return false;
  for (const Node *node = document.nodeAt(range.begin);
       node && node->offset() <= range.end; node = node->next())
    if (isFunctionOp(node->item.opName()) &&
        node->item.code.shifted(node->offset()).touches(range))
      return true;
  Range line = document.lineRange(document.lineAt(range.begin));
  return !readChecks(document.text(line), all).empty();
}

void offerUpdate(const Server &server, File &file, Range range,
                 json::Array &actions) {
  if (!hasChecksToUpdate(file.document(), range))
    return;
  json::Object params{{"textDocument", json::Object{{"uri", file.name},
                                                    {"version", file.version}}},
                      {"range", server.positions(file).rangeOf(range)}};
  // An editor may run each source action on saving, so it is not one of those.
  actions.push_back(json::Object{
      {"title", kUpdateTitle},
      {"kind", "refactor.rewrite"},
      {"command",
       json::Object{{"title", kUpdateTitle},
                    {"command", kUpdateCommand},
                    {"arguments", json::Array{std::move(params)}}}}});
}

/// With a version, the client refuses the edit if it has a newer text.
json::Value versionedEdit(const Server &server, const File &file,
                          ArrayRef<TextEdit> edits) {
  json::Value plain = server.positions(file).workspaceEdit(file.name, edits);
  if (!server.clientSupports("workspace.workspaceEdit.documentChanges"))
    return plain;
  json::Object change{
      {"textDocument",
       json::Object{{"uri", file.name}, {"version", file.version}}},
      {"edits",
       std::move((*plain.getAsObject()->getObject("changes"))[file.name])}};
  return json::Object{{"documentChanges", json::Array{std::move(change)}}};
}

void deliverUpdate(Server &server, const File &file, const TestResult &result) {
  std::string remarks;
  for (const Note &remark : ArrayRef(result.remarks).take_front(3))
    remarks += " Line " +
               std::to_string(file.document().lineAt(remark.range.begin) + 1) +
               ": " + remark.message + ".";
  if (result.remarks.size() > 3)
    remarks += " 'mlir-llvm-lsp test --update' lists the other notes.";
  auto type = remarks.empty() ? Server::MessageType::Info
                              : Server::MessageType::Warning;
  std::string tools = toolsOf(result);
  if (result.edits.empty())
    return server.showMessage(
        type, (tools.empty() || !remarks.empty()
                   ? "No CHECK line was changed."
                   : "No CHECK line needs a change for the output of " + tools +
                         ".") +
                  remarks);
  server.connection.call(
      "workspace/applyEdit",
      json::Object{{"label", kUpdateTitle},
                   {"edit", versionedEdit(server, file, result.edits)}});
  server.showMessage(type, "Updated the CHECK lines from the output of " +
                               tools + "." + remarks);
}

void updateChecksOf(Server &server, const UpdateChecksParams &params,
                    Reply reply) {
  File *file = server.findOrFail(params.uri, reply);
  if (!file)
    return;
  auto refuse = [&server](Reply reply) {
    server.showMessage(Server::MessageType::Warning,
                       "No CHECK line was changed, since the file was edited "
                       "in the meantime.");
    reply(nullptr);
  };
  if (params.version && *params.version != file->version)
    return refuse(std::move(reply));
  TestQuery query = testQueryFor(*file);
  query.purpose = TestQuery::Update;
  if (params.range)
    query.selection = server.positions(*file).rangeOf(*params.range);
  server.ask(query, std::move(reply),
             [&server, file, refuse, text = file->watchText()](
                 Outcome<TestResult> outcome, Reply reply) {
               if (text.expired())
                 return refuse(std::move(reply));
               deliverUpdate(server, *file, updateOf(std::move(outcome)));
               reply(nullptr);
             });
}

} // namespace

void addUpdateChecks(Server &server) {
  if (!server.clientSupports("workspace.applyEdit"))
    return;
  server.onCommand<UpdateChecksParams>(
      kUpdateCommand, std::bind_front(updateChecksOf, std::ref(server)));
  server.actionProviders.emplace_back(
      std::bind_front(offerUpdate, std::cref(server)));
}

} // namespace llvmlsp
