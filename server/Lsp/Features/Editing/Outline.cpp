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

/// Takes the leading entries that lie at `depth` or deeper.
json::Array takeTree(const Positions &positions,
                     ArrayRef<OutlineEntry> &entries, unsigned depth) {
  json::Array siblings;
  while (!entries.empty() && entries.front().depth == depth) {
    json::Object symbol =
        symbolToJSON(positions, entries.consume_front().symbol);
    if (json::Array children = takeTree(positions, entries, depth + 1);
        !children.empty())
      symbol["children"] = std::move(children);
    siblings.push_back(std::move(symbol));
  }
  return siblings;
}

/// Appends the named symbols that match `query`, as `SymbolInformation`.
void appendMatches(const Server &server, const File &file, StringRef query,
                   size_t most, json::Array &found) {
  for (const OutlineEntry &entry : outline(file.document())) {
    const Symbol &symbol = entry.symbol;
    if (found.size() == most)
      return;
    std::string demangled = symbol.demangled();
    if (symbol.name.empty() ||
        !(fuzzyMatches(query, symbol.name) || fuzzyMatches(query, demangled)))
      continue;
    // The one field that editors show beside the name.
    found.push_back(json::Object{
        {"name", titleOf(symbol)},
        {"kind", kindOf(symbol)},
        {"containerName", jsonText(demangled)},
        {"location", locationToJSON(server, file, symbol.nameRange)}});
  }
}

json::Value documentSymbols(const Server &server, const File &file,
                            const DocumentParams &) {
  if (server.clientSupports(
          "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport")) {
    std::vector<OutlineEntry> all = outline(file.document());
    ArrayRef<OutlineEntry> entries = all;
    return takeTree(server.positions(file), entries, 0);
  }
  json::Array flat;
  appendMatches(server, file, "", std::numeric_limits<size_t>::max(), flat);
  return flat;
}

void workspaceSymbols(Server &server, const WorkspaceSymbolParams &params,
                      Reply reply) {
  json::Array found;
  server.workspace.forEachFile([&](File &file) {
    appendMatches(server, file, StringRef(params.query).ltrim('@'),
                  kMostWorkspaceSymbols, found);
  });
  reply(std::move(found));
}

} // namespace

json::Object symbolToJSON(const Positions &positions, const Symbol &symbol) {
  // An initializer list would copy each value.
  json::Object object;
  std::string demangled = symbol.demangled();
  object["name"] = titleOf(symbol);
  object["detail"] = jsonText(demangled.empty() ? symbol.opName : demangled);
  object["kind"] = kindOf(symbol);
  object["range"] = positions.rangeOf(symbol.range);
  object["selectionRange"] = positions.rangeOf(symbol.nameRange);
  return object;
}

void addOutline(Server &server) {
  server.capabilities["documentSymbolProvider"] = true;
  server.capabilities["workspaceSymbolProvider"] = true;
  addDocumentMethod(server, "textDocument/documentSymbol", documentSymbols);
  server.onRequest<WorkspaceSymbolParams>(
      "workspace/symbol", std::bind_front(workspaceSymbols, std::ref(server)));
}

} // namespace llvmlsp
