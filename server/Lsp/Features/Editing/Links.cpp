#include "Editing/Navigation/Locations.h"
#include "Lsp/ChunkedReply.h"
#include "Lsp/Features/Editing/Editing.h"
#include "Lsp/Features/Editing/SourceFiles.h"

namespace llvmlsp {
namespace {

class LinkWriter : public ChunkedListWriter {
public:
  LinkWriter(const Server &server, const File &file, json::OStream &out)
      : ChunkedListWriter(out),
        reader(file.document(), LocationReader::Fused::AllPlaces),
        files(server, file), positions(server.positions(file)) {}

  void write(Node &node) override {
    for (const SourceLocation &each : reader.locationsIn(node)) {
      std::string target = files.uriOf(each.file).str();
      if (target.empty())
        continue;
      if (each.line > 0)
        target +=
            llvm::formatv("#L{0},{1}", each.line, std::max(each.column, 1U));
      out.object([&] {
        writeRange(out, "range", positions.rangeOf(each.range));
        out.attribute("target", target);
      });
    }
  }

private:
  LocationReader reader;
  SourceFiles files;
  Positions positions;
};

} // namespace

void addLinks(Server &server) {
  server.capabilities["documentLinkProvider"] =
      json::Object{{"resolveProvider", false}};
  addChunkedMethod(server, "textDocument/documentLink",
                   [&server](const File &file, json::OStream &out) {
                     return std::make_unique<LinkWriter>(server, file, out);
                   });
}

} // namespace llvmlsp
