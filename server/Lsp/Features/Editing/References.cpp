#include "lib/Query/Navigation/References.h"

#include "lib/Query/Navigation/Locations.h"
#include "server/Lsp/Features/Editing/Editing.h"
#include "server/Lsp/Features/Editing/SourceFiles.h"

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

json::Value definition(const Server &server, const File &file,
                       const PositionParams &params) {
  Offset offset = server.positions(file).offsetOf(params.position);
  if (std::optional<Range> range = findDefinition(file.document(), offset))
    return json::Array{locationToJSON(server, file, *range)};

  // An op is defined by the source that it was compiled from.
  SourceFiles files(server, file);
  json::Array sources;
  for (const SourceLocation &each : locationsOfOpAt(file.document(), offset))
    if (StringRef uri = files.uriOf(each.file); !uri.empty()) {
      auto fromZero = [](unsigned n) {
        return std::max(static_cast<int>(n), 1) - 1;
      };
      lsp::Position place(fromZero(each.line), fromZero(each.column));
      sources.push_back(
          json::Object{{"uri", uri.str()}, {"range", lsp::Range(place)}});
    }
  return sources;
}

json::Value references(const Server &server, const File &file,
                       const ReferenceParams &params) {
  json::Array locations;
  for (const Occurrence &each : findOccurrences(
           file.document(), server.positions(file).offsetOf(params.position)))
    if (params.includeDeclaration || !each.isDefinition)
      locations.push_back(locationToJSON(server, file, each.range));
  return locations;
}

json::Value highlights(const Server &server, const File &file,
                       const PositionParams &params) {
  constexpr int kRead = 2, kWrite = 3;
  Positions positions = server.positions(file);
  json::Array found;
  for (const Occurrence &each :
       findOccurrences(file.document(), positions.offsetOf(params.position)))
    found.push_back(json::Object{{"range", positions.rangeOf(each.range)},
                                 {"kind", each.isDefinition ? kWrite : kRead}});
  return found;
}

} // namespace

json::Value locationToJSON(const Server &server, const File &file,
                           Range range) {
  return json::Object{{"uri", file.name},
                      {"range", server.positions(file).rangeOf(range)}};
}

void addReferences(Server &server) {
  server.capabilities["definitionProvider"] = true;
  server.capabilities["referencesProvider"] = true;
  server.capabilities["documentHighlightProvider"] = true;
  addDocumentMethod(server, "textDocument/definition", definition);
  addDocumentMethod(server, "textDocument/references", references);
  addDocumentMethod(server, "textDocument/documentHighlight", highlights);
}

} // namespace llvmlsp
