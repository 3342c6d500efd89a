#include "Editing/Layout/Hints.h"
#include "Lsp/Features/Editing/Editing.h"

namespace llvmlsp {

static json::Value inlayHints(const Server &server, const File &file,
                              const RangeParams &params) {
  Positions positions = server.positions(file);
  json::Array hints;
  for (const OperandHint &hint :
       findHints(file.document(), positions.rangeOf(params.range)))
    hints.push_back(
        json::Object{{"position", positions.positionOf(hint.offset)},
                     {"label", jsonText(hint.label)},
                     {"kind", static_cast<int>(lsp::InlayHintKind::Parameter)},
                     {"paddingRight", true}});
  return hints;
}

void addInlayHints(Server &server) {
  server.capabilities["inlayHintProvider"] = true;
  addDocumentMethod(server, "textDocument/inlayHint", inlayHints);
}

} // namespace llvmlsp
