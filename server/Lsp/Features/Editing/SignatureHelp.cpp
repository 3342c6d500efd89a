#include "Editing/Navigation/Signature.h"
#include "Lsp/Features/Editing/Editing.h"

namespace llvmlsp {

static json::Value signatureHelp(const Server &server, const File &file,
                                 const PositionParams &params) {
  std::optional<SignatureHelp> signature = signatureAt(
      file.document(), server.positions(file).offsetOf(params.position));
  if (!signature)
    return nullptr;

  StringRef label = signature->label;
  // By offsets, since the text of one parameter is often that of another.
  auto place = [&](Offset offset) {
    return widthOf(label.take_front(offset), server.encoding);
  };
  json::Array parameters;
  for (Range range : signature->parameters)
    parameters.push_back(
        json::Object{{"label", {place(range.begin), place(range.end)}}});
  return json::Object{
      {"signatures",
       json::Array{json::Object{{"label", jsonText(label)},
                                {"parameters", std::move(parameters)}}}},
      {"activeSignature", 0},
      {"activeParameter", signature->active}};
}

void addSignatureHelp(Server &server) {
  server.capabilities["signatureHelpProvider"] =
      json::Object{{"triggerCharacters", {"(", ","}}};
  addDocumentMethod(server, "textDocument/signatureHelp", signatureHelp);
}

} // namespace llvmlsp
