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
  // Better by offsets, since the text of one parameter is often that of
  // another.
  auto place = [&](Offset offset) {
    return widthOf(label.take_front(offset), server.encoding);
  };
  bool takesOffsets =
      server.clientSupports("textDocument.signatureHelp.signatureInformation."
                            "parameterInformation.labelOffsetSupport");
  json::Array parameters;
  for (Range range : signature->parameters)
    parameters.push_back(json::Object{
        {"label", takesOffsets
                      ? json::Value{place(range.begin), place(range.end)}
                      : json::Value(jsonText(range.in(label)))}});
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
