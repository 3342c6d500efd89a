#include "Editing/Navigation/Rename.h"

#include "Lsp/Features/Editing/Editing.h"

namespace llvmlsp {
namespace {

struct RenameParams : PositionParams {
  std::string newName;
};

bool fromJSON(const json::Value &value, RenameParams &params, json::Path path) {
  return fromJSON(value, static_cast<PositionParams &>(params), path) &&
         json::ObjectMapper(value, path).map("newName", params.newName);
}

void refuse(Reply &reply, llvm::Error reason) {
  reply.fail(lsp::ErrorCode::RequestFailed,
             jsonText(llvm::toString(std::move(reason))));
}

void onPrepareRename(const Server &server, File &file,
                     const PositionParams &params, Reply reply) {
  Positions positions = server.positions(file);
  llvm::Expected<Renamable> found =
      prepareRename(file.document(), positions.offsetOf(params.position));
  if (!found)
    return refuse(reply, found.takeError());
  reply(json::Object{{"range", positions.rangeOf(found->range)},
                     {"placeholder", jsonText(found->name)}});
}

/// Writes a `WorkspaceEdit` in which the user has to confirm the edits of the
/// checks.
void writeAsOffer(const Positions &positions, const File &file,
                  const Renaming &renaming, json::OStream &out) {
  constexpr llvm::StringLiteral kChecks = "checks";
  json::Array edits;
  for (const TextEdit &edit : renaming.edits)
    edits.push_back(json::Object{{"range", positions.rangeOf(edit.range)},
                                 {"newText", jsonText(edit.text)}});
  for (const TextEdit &edit : renaming.inChecks)
    edits.push_back(json::Object{{"range", positions.rangeOf(edit.range)},
                                 {"newText", jsonText(edit.text)},
                                 {"annotationId", kChecks}});
  json::Object change{{"textDocument", json::Object{{"uri", file.name},
                                                    {"version", file.version}}},
                      {"edits", std::move(edits)}};
  json::Object annotation{{"label", "Rename it in the CHECK lines too"},
                          {"needsConfirmation", true}};
  out.value(json::Object{
      {"documentChanges", json::Array{std::move(change)}},
      {"changeAnnotations", json::Object{{kChecks, std::move(annotation)}}}});
}

void writeRenaming(const Server &server, const File &file,
                   const Renaming &renaming, json::OStream &out) {
  Positions positions = server.positions(file);
  if (!renaming.inChecks.empty() &&
      server.clientSupports("workspace.workspaceEdit.documentChanges") &&
      server.clientSupports("workspace.workspaceEdit.changeAnnotationSupport"))
    return writeAsOffer(positions, file, renaming, out);
  out.object([&] {
    out.attributeObject("changes", [&] {
      out.attributeArray(file.name, [&] {
        positions.writeEdits(out, renaming.edits);
        positions.writeEdits(out, renaming.inChecks);
      });
    });
  });
}

void onRename(Server &server, File &file, const RenameParams &params,
              Reply reply) {
  auto answer = [&server, &file](llvm::Expected<Renaming> renaming,
                                 Reply reply) {
    if (!renaming)
      return refuse(reply, renaming.takeError());
    reply.stream([&](json::OStream &out) {
      writeRenaming(server, file, *renaming, out);
    });
  };
  Offset offset = server.positions(file).offsetOf(params.position);
  // A name may be all over the file, so a thread works on a copy.
  server.offLoop(
      file, std::move(reply),
      [text = file.document().text(), offset, name = params.newName] {
        Document copy;
        copy.replace({}, text);
        return rename(copy, offset, name);
      },
      answer);
}

} // namespace

void addRename(Server &server) {
  server.capabilities["renameProvider"] = true;
  if (server.clientSupports("textDocument.rename.prepareSupport"))
    server.capabilities["renameProvider"] =
        json::Object{{"prepareProvider", true}};
  server.onDocumentRequest<PositionParams>(
      "textDocument/prepareRename",
      std::bind_front(onPrepareRename, std::cref(server)));
  server.onDocumentRequest<RenameParams>(
      "textDocument/rename", std::bind_front(onRename, std::ref(server)));
}

} // namespace llvmlsp
