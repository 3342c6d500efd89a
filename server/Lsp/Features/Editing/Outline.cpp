#include "lib/Query/Navigation/Outline.h"

#include "lib/Source/Cutter.h"
#include "server/Lsp/Features/Editing/Editing.h"

namespace llvmlsp {
namespace {

/// Editors ask again as the query grows.
constexpr size_t kMostWorkspaceSymbols = 1000;

struct WorkspaceSymbolParams {
  std::string query;
};

bool fromJSON(const json::Value &value, WorkspaceSymbolParams &params,
              json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("query", params.query);
}

int kindOf(const Symbol &symbol) {
  StringRef op = symbol.opName;
  lsp::SymbolKind kind = lsp::SymbolKind::Object;
  if (symbol.isFunction())
    kind = lsp::SymbolKind::Function;
  else if (isContainerOp(op) || op.ends_with("module"))
    kind = lsp::SymbolKind::Namespace;
  else if (op.contains_insensitive("global") || op == "llvm.mlir.alias")
    kind = lsp::SymbolKind::Variable;
  return static_cast<int>(kind);
}

/// Editors refuse a blank name.
std::string titleOf(const Symbol &symbol) {
  return jsonText(StringRef(symbol.name).trim().empty()
                      ? "<" + symbol.opName + ">"
                      : symbol.name);
}

/// Writes, and drops from `entries`, the leading ones at `depth` or deeper.
void writeTree(json::OStream &out, const Positions &positions,
               ArrayRef<OutlineEntry> &entries, unsigned depth) {
  while (!entries.empty() && entries.front().depth == depth)
    out.object([&] {
      writeSymbolFields(out, positions, entries.consume_front().symbol);
      if (!entries.empty() && entries.front().depth > depth)
        out.attributeArray(
            "children", [&] { writeTree(out, positions, entries, depth + 1); });
    });
}

/// Writes the named symbols that match `query`, as long as there is `room`.
void writeMatches(json::OStream &out, const Server &server, const File &file,
                  StringRef query, size_t &room) {
  for (const OutlineEntry &entry : outline(file.document())) {
    const Symbol &symbol = entry.symbol;
    if (room == 0)
      return;
    std::string demangled = symbol.demangled();
    if (symbol.name.empty() ||
        !(fuzzyMatches(query, symbol.name) || fuzzyMatches(query, demangled)))
      continue;
    --room;
    out.object([&] {
      out.attribute("name", titleOf(symbol));
      out.attribute("kind", kindOf(symbol));
      // The one field that editors show beside the name.
      out.attribute("containerName", jsonText(demangled));
      out.attributeBegin("location");
      writeLocation(out, file.name,
                    server.positions(file).rangeOf(symbol.nameRange));
      out.attributeEnd();
    });
  }
}

void documentSymbols(const Server &server, const File &file,
                     const DocumentParams &, json::OStream &out) {
  if (!server.clientSupports(
          "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport")) {
    size_t room = std::numeric_limits<size_t>::max();
    return writeMatches(out, server, file, "", room);
  }
  std::vector<OutlineEntry> all = outline(file.document());
  ArrayRef<OutlineEntry> entries = all;
  writeTree(out, server.positions(file), entries, 0);
}

void workspaceSymbols(Server &server, const WorkspaceSymbolParams &params,
                      Reply reply) {
  StringRef query = StringRef(params.query).ltrim('@');
  size_t room = kMostWorkspaceSymbols;
  reply.stream([&](json::OStream &out) {
    out.array([&] {
      server.workspace.forEachFile(
          [&](File &file) { writeMatches(out, server, file, query, room); });
    });
  });
}

} // namespace

void writeSymbolFields(json::OStream &out, const Positions &positions,
                       const Symbol &symbol) {
  std::string demangled = symbol.demangled();
  out.attribute("name", titleOf(symbol));
  out.attribute("detail",
                jsonText(demangled.empty() ? symbol.opName : demangled));
  out.attribute("kind", kindOf(symbol));
  writeRange(out, "range", positions.rangeOf(symbol.range));
  writeRange(out, "selectionRange", positions.rangeOf(symbol.nameRange));
}

void addOutline(Server &server) {
  server.capabilities["documentSymbolProvider"] = true;
  server.capabilities["workspaceSymbolProvider"] = true;
  addListMethod(server, "textDocument/documentSymbol", documentSymbols);
  server.onRequest<WorkspaceSymbolParams>(
      "workspace/symbol", std::bind_front(workspaceSymbols, std::ref(server)));
}

} // namespace llvmlsp
