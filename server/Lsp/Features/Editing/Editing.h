// The parts of `addEditing`, and what they share.
#pragma once

#include "Editing/Navigation/Symbols.h"
#include "Lsp/Server.h"

namespace llvmlsp {

void addReferences(Server &server);
void addRename(Server &server);
void addOutline(Server &server);
void addCallHierarchy(Server &server);
void addSignatureHelp(Server &server);
void addCompletion(Server &server);
void addInlayHints(Server &server);
void addLinks(Server &server);
void addFolding(Server &server);
void addSelection(Server &server);
void addSemanticTokens(Server &server);
void addFormatting(Server &server);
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

/// The same for a method whose answer is a list of any length: `write` writes
/// the elements.
template <typename Params>
void addListMethod(Server &server, StringRef method,
                   void (*write)(const Server &, const File &, const Params &,
                                 json::OStream &)) {
  server.onDocumentRequest<Params>(
      method, [&server, write](File &file, const Params &params, Reply reply) {
        reply.stream([&](json::OStream &out) {
          out.array([&] { write(server, file, params, out); });
        });
      });
}

void writeLocation(json::OStream &out, StringRef uri, lsp::Range range);
/// The fields that `DocumentSymbol` and `CallHierarchyItem` share.
void writeSymbolFields(const Server &server, json::OStream &out,
                       const Positions &positions, const Symbol &symbol);

} // namespace llvmlsp
