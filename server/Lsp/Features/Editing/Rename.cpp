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

void onRename(Server &server, File &file, const RenameParams &params,
              Reply reply) {
  using Edits = llvm::Expected<std::vector<TextEdit>>;
  auto answer = [&server, &file](Edits edits, Reply reply) {
    if (!edits)
      return refuse(reply, edits.takeError());
    reply.stream([&](json::OStream &out) {
      out.object([&] {
        out.attributeObject("changes", [&] {
          out.attributeArray(file.name, [&] {
            server.positions(file).writeEdits(out, *edits);
          });
        });
      });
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
