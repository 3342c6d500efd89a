#include "Editing/Navigation/Outline.h"

#include "Document/Cutter.h"
#include "Lsp/ChunkedReply.h"
#include "Lsp/Features/Editing/Editing.h"

namespace llvmlsp {
namespace {

constexpr StringRef kDocumentKinds =
    "textDocument.documentSymbol.symbolKind.valueSet";
constexpr StringRef kWorkspaceKinds = "workspace.symbol.symbolKind.valueSet";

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

/// `kinds` is the path of the client's list.
int kindOf(const Server &server, StringRef kinds, const Symbol &symbol) {
  StringRef op = symbol.opName;
  lsp::SymbolKind kind = lsp::SymbolKind::Object;
  if (symbol.isFunction())
    kind = lsp::SymbolKind::Function;
  else if (op == kDumpOpName)
    kind = lsp::SymbolKind::Event;
  else if (isContainerOp(op) || op.ends_with("module"))
    kind = lsp::SymbolKind::Namespace;
  else if (op.contains_insensitive("global") || op == "llvm.mlir.alias")
    kind = lsp::SymbolKind::Variable;
  return server.knownKind(kinds, static_cast<int>(kind),
                          static_cast<int>(lsp::SymbolKind::Module));
}

/// Editors refuse a blank name.
std::string titleOf(const Symbol &symbol) {
  return jsonText(StringRef(symbol.name).trim().empty()
                      ? "<" + symbol.opName + ">"
                      : symbol.name);
}

/// Symbols as a tree.
class TreeWriter : public ChunkedListWriter {
public:
  TreeWriter(const Server &server, const File &file, json::OStream &out)
      : ChunkedListWriter(out), server(server),
        positions(server.positions(file)), outliner(file.document()) {}
  ~TreeWriter() override { closeTo(0); }

  void write(Node &node) override {
    for (const OutlineEntry &entry : outliner.entriesOf(node)) {
      closeTo(entry.depth);
      if (!hasChildren.empty() && !std::exchange(hasChildren.back(), true)) {
        out.attributeBegin("children");
        out.arrayBegin();
      }
      out.objectBegin();
      writeSymbolFields(server, out, positions, entry.symbol);
      hasChildren.push_back(false);
    }
  }

private:
  void closeTo(unsigned depth) {
    while (hasChildren.size() > depth) {
      if (hasChildren.pop_back_val()) {
        out.arrayEnd();
        out.attributeEnd();
      }
      out.objectEnd();
    }
  }

  const Server &server;
  Positions positions;
  Outliner outliner;
  /// For each entry that is still open.
  SmallVector<bool> hasChildren;
};

/// Writes the named symbols that match a query, as elements of a list.
class Matcher {
public:
  Matcher(const Server &server, const File &file, StringRef kinds,
          StringRef query)
      : server(server), file(file), positions(server.positions(file)),
        outliner(file.document()), kinds(kinds), query(query) {}

  /// The number written.
  size_t write(Node &node, json::OStream &out,
               size_t most = std::numeric_limits<size_t>::max()) {
    size_t written = 0;
    for (const auto &[symbol, depth] : outliner.entriesOf(node)) {
      // Editors match the query again, against the name alone.
      std::string name = (query.starts_with("@") ? "@" : "") + titleOf(symbol);
      std::string other = jsonText(symbol.demangled());
      if (written == most || symbol.name.empty())
        continue;
      if (!other.empty() && fuzzyMatches(query, other))
        std::swap(name, other);
      if (!fuzzyMatches(query, name))
        continue;
      ++written;
      out.object([&] {
        out.attribute("name", name);
        out.attribute("kind", kindOf(server, kinds, symbol));
        // The one field that editors show beside the name.
        out.attribute("containerName", other);
        out.attributeBegin("location");
        writeLocation(out, file.name, positions.rangeOf(symbol.nameRange));
        out.attributeEnd();
      });
    }
    return written;
  }

private:
  const Server &server;
  const File &file;
  Positions positions;
  Outliner outliner;
  StringRef kinds, query;
};

/// For a client that takes no tree.
class FlatWriter : public ChunkedListWriter {
public:
  FlatWriter(const Server &server, const File &file, json::OStream &out)
      : ChunkedListWriter(out), all(server, file, kDocumentKinds, "") {}

  void write(Node &node) override { all.write(node, out); }

private:
  Matcher all;
};

void workspaceSymbols(Server &server, const WorkspaceSymbolParams &params,
                      Reply reply) {
  size_t room = kMostWorkspaceSymbols;
  reply.stream([&](json::OStream &out) {
    out.array([&] {
      server.workspace.forEachFile([&](File &file) {
        Matcher matcher(server, file, kWorkspaceKinds, params.query);
        for (Node *node = file.document().firstNode(); node && room > 0;
             node = node->next())
          room -= matcher.write(*node, out, room);
      });
    });
  });
}

} // namespace

void writeSymbolFields(const Server &server, json::OStream &out,
                       const Positions &positions, const Symbol &symbol) {
  // Breadcrumbs show only the name, and editors search only that.
  std::string demangled = symbol.demangled();
  out.attribute("name",
                demangled.empty() ? titleOf(symbol) : jsonText(demangled));
  out.attribute("detail",
                jsonText(demangled.empty() ? symbol.opName : symbol.name));
  out.attribute("kind", kindOf(server, kDocumentKinds, symbol));
  writeRange(out, "range", positions.rangeOf(symbol.range));
  writeRange(out, "selectionRange", positions.rangeOf(symbol.nameRange));
}

void addOutline(Server &server) {
  server.capabilities["documentSymbolProvider"] = true;
  server.capabilities["workspaceSymbolProvider"] = true;
  addChunkedMethod(
      server, "textDocument/documentSymbol",
      [&server](const File &file,
                json::OStream &out) -> std::unique_ptr<ChunkedWriter> {
        if (server.clientSupports("textDocument.documentSymbol."
                                  "hierarchicalDocumentSymbolSupport"))
          return std::make_unique<TreeWriter>(server, file, out);
        return std::make_unique<FlatWriter>(server, file, out);
      });
  server.onRequest<WorkspaceSymbolParams>(
      "workspace/symbol", std::bind_front(workspaceSymbols, std::ref(server)));
}

} // namespace llvmlsp
