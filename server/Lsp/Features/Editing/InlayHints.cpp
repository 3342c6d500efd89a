#include "Editing/Layout/Hints.h"
#include "Lsp/Features/Editing/Editing.h"
#include "Lsp/Features/Editing/RunValues.h"

namespace llvmlsp {

static json::Value inlayHints(Server &server, File &file,
                              const RangeParams &params) {
  Positions positions = server.positions(file);
  Range range = positions.rangeOf(params.range);
  json::Array hints;
  for (const OperandHint &hint : findHints(file.document(), range))
    hints.push_back(
        json::Object{{"position", positions.positionOf(hint.offset)},
                     {"label", jsonText(hint.label)},
                     {"kind", static_cast<int>(lsp::InlayHintKind::Parameter)},
                     {"paddingRight", true}});
  addValueHints(server, file, range, hints);
  return hints;
}

void addInlayHints(Server &server) {
  server.capabilities["inlayHintProvider"] = true;
  server.onDocumentRequest<RangeParams>(
      "textDocument/inlayHint",
      [&server](File &file, const RangeParams &params, Reply reply) {
        // Many editors ask once after a key, and cannot be told to ask again.
        server.runs.whenRepeated(file, [&server, &file, params,
                                        text = file.watchText(),
                                        reply = std::move(reply)]() mutable {
          if (text.expired())
            reply.fail(lsp::ErrorCode::ContentModified,
                       "the document has changed");
          else
            reply(inlayHints(server, file, params));
        });
      });
}

} // namespace llvmlsp
