#include "lib/Query/Navigation/Locations.h"
#include "server/Lsp/Features/Editing/Editing.h"
#include "server/Lsp/Features/Editing/SourceFiles.h"

namespace llvmlsp {

static void links(const Server &server, const File &file,
                  const DocumentParams &, json::OStream &out) {
  SourceFiles files(server, file);
  Positions positions = server.positions(file);
  for (const SourceLocation &each :
       findLocations(file.document(), {0, file.document().size()})) {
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

void addLinks(Server &server) {
  server.capabilities["documentLinkProvider"] =
      json::Object{{"resolveProvider", false}};
  addListMethod(server, "textDocument/documentLink", links);
}

} // namespace llvmlsp
