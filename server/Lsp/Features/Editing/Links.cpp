#include "lib/Query/Navigation/Locations.h"
#include "server/Lsp/Features/Editing/Editing.h"
#include "server/Lsp/Features/Editing/SourceFiles.h"
#include "server/Lsp/Features/Editing/Sweep.h"

namespace llvmlsp {
namespace {

class LinkSweeper : public ListSweeper {
public:
  LinkSweeper(const Server &server, const File &file, json::OStream &out)
      : ListSweeper(out), files(server, file),
        positions(server.positions(file)) {}

  void write(Node &node) override {
    for (const SourceLocation &each : finder.locationsIn(node)) {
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
  LocationFinder finder;
  SourceFiles files;
  Positions positions;
};

} // namespace

void addLinks(Server &server) {
  server.capabilities["documentLinkProvider"] =
      json::Object{{"resolveProvider", false}};
  addSweep(server, "textDocument/documentLink",
           [&server](const File &file, json::OStream &out) {
             return std::make_unique<LinkSweeper>(server, file, out);
           });
}

} // namespace llvmlsp
