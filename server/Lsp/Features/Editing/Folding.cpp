#include "lib/Query/Layout/Folding.h"

#include "server/Lsp/Features/Editing/Editing.h"

namespace llvmlsp {

static json::Value foldingRanges(const Server &, const File &file,
                                 const DocumentParams &) {
  json::Array ranges;
  for (const Fold &fold : findFolds(file.document())) {
    json::Object range{{"startLine", fold.firstLine},
                       {"endLine", fold.lastLine}};
    if (fold.isComment)
      range["kind"] = "comment";
    ranges.push_back(std::move(range));
  }
  return ranges;
}

void addFolding(Server &server) {
  server.capabilities["foldingRangeProvider"] = true;
  addDocumentMethod(server, "textDocument/foldingRange", foldingRanges);
}

} // namespace llvmlsp
