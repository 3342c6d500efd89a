#include "lib/Query/Layout/Folding.h"

#include "server/Lsp/Features/Editing/Editing.h"

namespace llvmlsp {

static void foldingRanges(const Server &, const File &file,
                          const DocumentParams &, json::OStream &out) {
  for (const Fold &fold : findFolds(file.document()))
    out.object([&] {
      out.attribute("startLine", fold.firstLine);
      out.attribute("endLine", fold.lastLine);
      if (fold.isComment)
        out.attribute("kind", "comment");
    });
}

void addFolding(Server &server) {
  server.capabilities["foldingRangeProvider"] = true;
  addListMethod(server, "textDocument/foldingRange", foldingRanges);
}

} // namespace llvmlsp
