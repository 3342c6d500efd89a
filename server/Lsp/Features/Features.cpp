#include "Lsp/Features/Features.h"

namespace llvmlsp {

void addFeatures(Server &server) {
  for (auto add :
       {addTextSync,      addProjects,    addPasses,      addCompare,
        addConfiguration, addDiagnostics, addCodeActions, addUpgrade,
        addHover,         addTranslate,   addExport,      addExplain,
        addControlFlow,   addReduce,      addRun,         addTestOutput,
        addTargets,       addVersion,     addImport,      addUpdateChecks,
        addEditing})
    add(server);
}

} // namespace llvmlsp
