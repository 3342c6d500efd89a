#include "lib/Query/Layout/Folding.h"

#include "server/Lsp/Features/Editing/Editing.h"
#include "server/Lsp/Features/Editing/Sweep.h"

namespace llvmlsp {
namespace {

class FoldSweeper : public ListSweeper {
public:
  FoldSweeper(Folder &folder, const Document &document, json::OStream &out)
      : ListSweeper(out), folder(folder), document(document) {}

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
  addSweep(server, "textDocument/foldingRange",
           [folder = std::make_shared<Folder>()](const File &file,
                                                 json::OStream &out) {
             return std::make_unique<FoldSweeper>(*folder, file.document(),
                                                  out);
           });
}

} // namespace llvmlsp
