#include "Editing/Navigation/References.h"

#include "Editing/Navigation/Locations.h"
#include "Lsp/ChunkedReply.h"
#include "Lsp/Features/Editing/Editing.h"
#include "Lsp/Features/Editing/SourceFiles.h"

namespace llvmlsp {
namespace {

struct ReferenceParams : PositionParams {
  bool includeDeclaration = true;
};

bool fromJSON(const json::Value &value, ReferenceParams &params,
              json::Path path) {
  const json::Value *flag = lookUp(value, "context.includeDeclaration");
  return fromJSON(value, static_cast<PositionParams &>(params), path) &&
         (!flag || fromJSON(*flag, params.includeDeclaration,
                            path.field("includeDeclaration")));
}

void definition(const Server &server, const File &file,
                const PositionParams &params, json::OStream &out) {
  Positions positions = server.positions(file);
  Offset offset = positions.offsetOf(params.position);
  if (std::optional<Range> range = findDefinition(file.document(), offset))
    return writeLocation(out, file.name, positions.rangeOf(*range));

  // An op is defined by the source that it was compiled from.
  SourceFiles files(server, file);
  auto fromZero = [](unsigned n) {
    return std::max(static_cast<int>(n), 1) - 1;
  };
  for (const SourceLocation &each :
       LocationFinder().locationsOfOpAt(file.document(), offset))
    if (StringRef uri = files.uriOf(each.file); !uri.empty())
      writeLocation(out, uri,
                    lsp::Position(fromZero(each.line), fromZero(each.column)));
}

void references(const Server &server, const File &file,
                const ReferenceParams &params, json::OStream &out) {
  Positions positions = server.positions(file);
  for (const Occurrence &each :
       findOccurrences(file.document(), positions.offsetOf(params.position)))
    if (params.includeDeclaration || !each.isDefinition)
      writeLocation(out, file.name, positions.rangeOf(each.range));
}

/// Editors ask whenever the cursor moves, and a name may be all over the file.
class HighlightWriter : public ChunkedListWriter {
public:
  HighlightWriter(const Server &server, const File &file,
                  lsp::Position position, json::OStream &out)
      : ChunkedListWriter(out), positions(server.positions(file)),
        search(planSearch(file.document(), positions.offsetOf(position))),
        rest(search.nodes) {}

  Node *after(const Document &, const Node *) override {
    return rest.empty() ? nullptr : rest.consume_front();
  }

  void write(Node &node) override {
    constexpr int kRead = 2, kWrite = 3;
    for (const Occurrence &each : search.findIn(node))
      out.object([&] {
        writeRange(out, "range", positions.rangeOf(each.range));
        out.attribute("kind", each.isDefinition ? kWrite : kRead);
      });
  }

private:
  Positions positions;
  OccurrenceSearch search;
  ArrayRef<Node *> rest;
};

void highlights(Server &server, File &file, const PositionParams &params,
                Reply reply) {
  auto create = [&](const File &, json::OStream &out) {
    return std::make_unique<HighlightWriter>(server, file, params.position,
                                             out);
  };
  replyInChunks(server, file, create, std::move(reply));
}

} // namespace

void writeLocation(json::OStream &out, StringRef uri, lsp::Range range) {
  out.object([&] {
    out.attribute("uri", uri);
    writeRange(out, "range", range);
  });
}

void addReferences(Server &server) {
  server.capabilities["definitionProvider"] = true;
  server.capabilities["referencesProvider"] = true;
  server.capabilities["documentHighlightProvider"] = true;
  addListMethod(server, "textDocument/definition", definition);
  addListMethod(server, "textDocument/references", references);
  server.onDocumentRequest<PositionParams>(
      "textDocument/documentHighlight",
      std::bind_front(highlights, std::ref(server)));
}

} // namespace llvmlsp
