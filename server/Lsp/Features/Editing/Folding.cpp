#include "lib/Query/Layout/Folding.h"

#include "server/Lsp/Features/Editing/Editing.h"

namespace llvmlsp {

static void writeFolds(json::OStream &out, ArrayRef<Fold> folds) {
  for (const Fold &fold : folds)
    out.object([&] {
      out.attribute("startLine", fold.firstLine);
      out.attribute("endLine", fold.lastLine);
      if (fold.isComment)
        out.attribute("kind", "comment");
    });
}

void addFolding(Server &server) {
  server.capabilities["foldingRangeProvider"] = true;
  server.onDocumentRequest<DocumentParams>(
      "textDocument/foldingRange",
      [folder = std::make_shared<Folder>()](File &file, const DocumentParams &,
                                            Reply reply) {
        reply.stream([&](json::OStream &out) {
          out.array(
              [&] { writeFolds(out, folder->findFolds(file.document())); });
        });
      });
}

} // namespace llvmlsp
