// The action that writes what `mlir-opt --verify-diagnostics` expects.
#include "Findings/Directives.h"
#include "Lsp/Features/Features.h"
#include "Lsp/Server.h"

namespace llvmlsp {

static TextEdit expect(const Document &document, StringRef kind, Range range,
                       StringRef message) {
  // A comment holds one line, and any part of a message matches it.
  StringRef quoted = message.split('\n').first.split("}}").first.rtrim("}\r ");
  return commentAbove(document, range.begin,
                      "expected-" + kind + " @below {{" + quoted + "}}");
}

void addExpectations(const Server &server, File &file, Range range,
                     json::Array &actions) {
  for (const Diagnostic &diagnostic : file.diagnostics()) {
    const Finding &finding = diagnostic.finding;
    bool isError = diagnostic.severity == Severity::Error;
    if (!finding.range.touches(range) ||
        (!isError && diagnostic.severity != Severity::Warning))
      continue;
    StringRef kind = isError ? "error" : "warning";
    std::vector<TextEdit> edits = {
        expect(file.document(), kind, finding.range, finding.message)};
    for (const Note &note : finding.notes)
      edits.push_back(
          expect(file.document(), "note", note.range, note.message));
    actions.push_back(json::Object{
        {"title", ("Add expected-" + kind + " comment").str()},
        {"diagnostics",
         json::Array{diagnosticToJSON(server, file, diagnostic)}},
        {"edit", server.positions(file).workspaceEdit(file.name, edits)}});
  }
}

} // namespace llvmlsp
