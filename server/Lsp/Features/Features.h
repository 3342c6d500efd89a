// Each function adds a feature's methods and capabilities to a server that is
// initializing.
#pragma once

#include "Lsp/Server.h"

namespace llvmlsp {

/// Adds all the features below.
void addFeatures(Server &server);

void addTextSync(Server &server);
void addConfiguration(Server &server);
void addDiagnostics(Server &server);
void addCodeActions(Server &server);
void addHover(Server &server);
void addTranslate(Server &server);
/// Adds `mlirLlvm/export`, whose output is complete, as that of `translate` is.
void addExport(Server &server);
/// Adds remarks, resources and LLVM's own passes.
void addExplain(Server &server);
void addControlFlow(Server &server);
void addReduce(Server &server);
/// Runs a function, and again as it is edited.
void addRun(Server &server);
/// Shows a lit test's output, and marks its failures as it is edited.
void addTestOutput(Server &server);
void addTargets(Server &server);
/// Tells which version of MLIR a file is read as.
void addVersion(Server &server);
void addImport(Server &server);
void addPasses(Server &server);
/// Compares two modules or two logs, as `diff` does.
void addCompare(Server &server);
/// Reports on project files, and follows their changes.
void addProjects(Server &server);
/// Adds the quick fix that rewrites older syntax.
void addUpgrade(Server &server);
/// The code action that writes a test's checks.
void addUpdateChecks(Server &server);
/// Navigation, completion, outline, formatting and the like.
void addEditing(Server &server);

/// Adds the actions that write `expected-*` comments.
void addExpectations(const Server &server, File &file, Range range,
                     json::Array &actions);
/// Whether the client asks for an action's edit only when it is chosen.
bool resolvesEdits(const Server &server);
/// Whether an action at `range` must wait for all of the file's diagnostics.
bool needsWholeCheck(const Server &server, File &file, Range range);

/// Sends the diagnostics to the client again, though the checks have nothing
/// new.
void refreshDiagnostics(Server &server, File &file);
json::Value diagnosticToJSON(const Server &server, const File &file,
                             const Diagnostic &diagnostic);

} // namespace llvmlsp
