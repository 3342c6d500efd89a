#include "lib/Query/Navigation/Locations.h"
#include "server/Lsp/Features/Editing/Editing.h"
#include "server/Lsp/Features/Editing/SourceFiles.h"

namespace llvmlsp {

static json::Value links(const Server &server, const File &file,
                         const DocumentParams &) {
  SourceFiles files(server, file);
  Positions positions = server.positions(file);
  json::Array found;
  for (const SourceLocation &each :
       findLocations(file.document(), {0, file.document().size()})) {
    std::string target = files.uriOf(each.file).str();
    if (target.empty())
      continue;
    if (each.line > 0)
      target +=
          llvm::formatv("#L{0},{1}", each.line, std::max(each.column, 1U));
    found.push_back(json::Object{{"range", positions.rangeOf(each.range)},
                                 {"target", target}});
  }
  return found;
}

void addLinks(Server &server) {
  server.capabilities["documentLinkProvider"] =
      json::Object{{"resolveProvider", false}};
  addDocumentMethod(server, "textDocument/documentLink", links);
}

} // namespace llvmlsp
