#include "Editing/Layout/Folding.h"

#include "Lsp/ChunkedReply.h"
#include "Lsp/Features/Editing/Editing.h"

namespace llvmlsp {
namespace {

class FoldWriter : public ChunkedListWriter {
public:
  FoldWriter(Folder &folder, const Document &document, json::OStream &out)
      : ChunkedListWriter(out), folder(folder), document(document) {}

  void write(Node &node) override {
    for (const Fold &fold : folder.foldsFrom(document, node))
      out.object([&] {
        out.attribute("startLine", fold.firstLine);
        out.attribute("endLine", fold.lastLine);
        if (fold.isComment)
          out.attribute("kind", "comment");
      });
  }

private:
  Folder &folder;
  const Document &document;
};

} // namespace

void addFolding(Server &server) {
  server.capabilities["foldingRangeProvider"] = true;
  addChunkedMethod(server, "textDocument/foldingRange",
                   [folder = std::make_shared<Folder>()](const File &file,
                                                         json::OStream &out) {
                     return std::make_unique<FoldWriter>(*folder,
                                                         file.document(), out);
                   });
}

} // namespace llvmlsp
