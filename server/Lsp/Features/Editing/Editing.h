// The parts of `addEditing`, and what they share.
#pragma once

#include "lib/Query/Navigation/Symbols.h"
#include "server/Lsp/Server.h"

namespace llvmlsp {

void addReferences(Server &server);
void addRename(Server &server);
void addOutline(Server &server);
void addCallHierarchy(Server &server);
void addSignatureHelp(Server &server);
void addLinks(Server &server);
void addFolding(Server &server);
void addSelection(Server &server);
void addSemanticTokens(Server &server);
void addFormatting(Server &server);
void addExpectations(Server &server);
void addBytecode(Server &server);

/// Adds a method that answers at once: `json::Value answer(Server &, File &,
/// Params)`.
template <typename Params>
void addDocumentMethod(Server &server, StringRef method,
                       json::Value (*answer)(const Server &, const File &,
                                             const Params &)) {
  server.onDocumentRequest<Params>(
      method, [&server, answer](File &file, const Params &params, Reply reply) {
        reply(answer(server, file, params));
      });
}

json::Value locationToJSON(const Server &server, const File &file, Range range);
/// The fields that `DocumentSymbol` and `CallHierarchyItem` share.
json::Object symbolToJSON(const Positions &positions, const Symbol &symbol);

} // namespace llvmlsp
