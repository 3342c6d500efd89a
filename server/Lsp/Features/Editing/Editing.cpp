#include "Lsp/Features/Editing/Editing.h"

#include "Lsp/Features/Features.h"

namespace llvmlsp {

void addEditing(Server &server) {
  for (auto add :
       {addReferences, addRename, addOutline, addCallHierarchy,
        addSignatureHelp, addCompletion, addInlayHints, addLinks, addFolding,
        addSelection, addSemanticTokens, addFormatting, addBytecode})
    add(server);
}

} // namespace llvmlsp
