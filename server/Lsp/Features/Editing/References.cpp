#include "Editing/Navigation/References.h"

#include "Editing/Navigation/CheckNames.h"
#include "Editing/Navigation/Cursor.h"
#include "Editing/Navigation/Locations.h"
#include "Lsp/ChunkedReply.h"
#include "Lsp/Features/Editing/Editing.h"
#include "Lsp/Features/Editing/SourceFiles.h"

#include "llvm/Support/FileSystem.h"

#include <set>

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

void writeDefinition(const Server &server, const File &file,
                     lsp::Position position, json::OStream &out) {
  Positions positions = server.positions(file);
  Offset offset = positions.offsetOf(position);
  if (auto variable = findCheckVariable(file.document(), offset)) {
    for (const Occurrence &each : variable->occurrences)
      if (each.isDefinition)
        writeLocation(out, file.name, positions.rangeOf(each.range));
    return;
  }
  SourceFiles files(server, file);
  if (std::optional<Range> range = findDefinition(file.document(), offset)) {
    if (auto linked = file.linkedDefinitionAt(range->begin)) {
      llvm::SmallString<256> path(linked->library->path());
      if (!llvm::sys::fs::make_absolute(path))
        if (StringRef uri = files.uriOf(path); !uri.empty())
          return writeLocation(out, uri, fromOne(linked->symbol->line, 1));
    }
    return writeLocation(out, file.name, positions.rangeOf(*range));
  }

  // An op is defined by the source that it was compiled from, and by each call
  // through which that was inlined.
  Cursor cursor(file.document(), offset);
  if (!cursor.has(TokenRole::OpName))
    return;
  LocationReader reader(file.document(), LocationReader::Fused::AllPlaces);
  std::set<std::tuple<StringRef, unsigned, unsigned>> offered;
  for (const SourceLocation &each : reader.sourceAt(cursor.token().offset))
    if (StringRef uri = files.uriOf(each.file);
        !uri.empty() && offered.emplace(uri, each.line, each.column).second)
      writeLocation(out, uri, fromOne(each.line, each.column));
}

/// Returns the place of the declaration that the name at `position` leads to,
/// if a linked file may define it.
std::optional<Offset> linkableTarget(const Server &server, const File &file,
                                     lsp::Position position) {
  if (file.configuration().settings.link.empty())
    return std::nullopt;
  std::optional<Range> range = findDefinition(
      file.document(), server.positions(file).offsetOf(position));
  if (!range)
    return std::nullopt;
  const Item &item = file.document().nodeAt(range->begin)->item;
  return item.isDefinition && !item.hasElidedParts()
             ? std::optional(range->begin)
             : std::nullopt;
}

void definition(Server &server, File &file, const PositionParams &params,
                Reply reply) {
  auto answer = [&server, &file, position = params.position](Reply reply) {
    reply.stream([&](json::OStream &out) {
      out.array([&] { writeDefinition(server, file, position, out); });
    });
  };
  if (std::optional<Offset> target =
          linkableTarget(server, file, params.position))
    server.whenChecked(file, target, std::move(reply), answer);
  else
    answer(std::move(reply));
}

/// A name may be all over the file, and editors ask for highlights whenever the
/// cursor moves.
class OccurrenceWriter : public ChunkedListWriter {
public:
  using Write =
      std::function<void(json::OStream &, lsp::Range, bool isDefinition)>;

  OccurrenceWriter(const Server &server, const File &file,
                   lsp::Position position, Write writeOne, json::OStream &out)
      : ChunkedListWriter(out), writeOne(std::move(writeOne)),
        positions(server.positions(file)),
        search(planSearch(file.document(), positions.offsetOf(position))),
        rest(search.nodes) {}

  Node *after(const Document &, const Node *) override {
    return rest.empty() ? nullptr : rest.consume_front();
  }

  void write(Node &node) override {
    for (const Occurrence &each : search.findIn(node))
      writeOne(out, positions.rangeOf(each.range), each.isDefinition);
  }

private:
  Write writeOne;
  Positions positions;
  OccurrenceSearch search;
  ArrayRef<Node *> rest;
};

void replyWithOccurrences(Server &server, const File &file,
                          lsp::Position position, Reply reply,
                          const OccurrenceWriter::Write &write) {
  auto create = [&](const File &, json::OStream &out) {
    return std::make_unique<OccurrenceWriter>(server, file, position, write,
                                              out);
  };
  replyInChunks(server, file, create, std::move(reply));
}

void references(Server &server, File &file, const ReferenceParams &params,
                Reply reply) {
  replyWithOccurrences(
      server, file, params.position, std::move(reply),
      [params](json::OStream &out, lsp::Range range, bool isDefinition) {
        if (params.includeDeclaration || !isDefinition)
          writeLocation(out, params.uri, range);
      });
}

void highlights(Server &server, File &file, const PositionParams &params,
                Reply reply) {
  replyWithOccurrences(
      server, file, params.position, std::move(reply),
      [](json::OStream &out, lsp::Range range, bool isDefinition) {
        constexpr int kRead = 2, kWrite = 3;
        out.object([&] {
          writeRange(out, "range", range);
          out.attribute("kind", isDefinition ? kWrite : kRead);
        });
      });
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
  server.onDocumentRequest<PositionParams>(
      "textDocument/definition", std::bind_front(definition, std::ref(server)));
  server.onDocumentRequest<ReferenceParams>(
      "textDocument/references", std::bind_front(references, std::ref(server)));
  server.onDocumentRequest<PositionParams>(
      "textDocument/documentHighlight",
      std::bind_front(highlights, std::ref(server)));
}

} // namespace llvmlsp
