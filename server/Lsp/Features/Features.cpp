#include "Lsp/Features/Features.h"

namespace llvmlsp {

void addFeatures(Server &server) {
  for (auto add : {addTextSync, addProjects, addPasses, addConfiguration,
                   addDiagnostics, addCodeActions, addHover, addTranslate,
                   addTargets, addImport, addUpgrade, addEditing})
    add(server);
}

} // namespace llvmlsp
