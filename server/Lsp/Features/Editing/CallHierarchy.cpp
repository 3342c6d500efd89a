#include "lib/Query/Navigation/Calls.h"
#include "server/Lsp/Features/Editing/Editing.h"

namespace llvmlsp {
namespace {

/// An item that the client got from us, and hands back.
struct ItemParams : DocumentParams {
  lsp::Range selectionRange;
};

bool fromJSON(const json::Value &value, ItemParams &params, json::Path path) {
  const json::Value *item = lookUp(value, "item");
  if (!item) {
    path.report("expected an object at item");
    return false;
  }
  json::ObjectMapper mapper(*item, path.field("item"));
  return mapper && mapper.map("uri", params.uri) &&
         mapper.map("selectionRange", params.selectionRange);
}

json::Value itemToJSON(const Server &server, const File &file,
                       const Symbol &function) {
  json::Object item = symbolToJSON(server.positions(file), function);
  item["uri"] = file.name;
  return item;
}

json::Value prepare(const Server &server, const File &file,
                    const PositionParams &params) {
  std::optional<Symbol> function = functionAt(
      file.document(), server.positions(file).offsetOf(params.position));
  if (!function)
    return nullptr;
  return json::Array{itemToJSON(server, file, *function)};
}

json::Value callsToJSON(const Server &server, const File &file,
                        const ItemParams &params,
                        std::vector<Calls> (*find)(const Symbol &),
                        StringRef direction) {
  Positions positions = server.positions(file);
  std::optional<Symbol> function = functionAt(
      file.document(), positions.offsetOf(params.selectionRange.start));
  if (!function)
    return nullptr;
  json::Array all;
  for (const Calls &calls : find(*function)) {
    json::Array sites;
    for (Range site : calls.sites)
      sites.push_back(positions.rangeOf(site));
    all.push_back(
        json::Object{{direction, itemToJSON(server, file, calls.other)},
                     {"fromRanges", std::move(sites)}});
  }
  return all;
}

json::Value incoming(const Server &server, const File &file,
                     const ItemParams &params) {
  return callsToJSON(server, file, params, callsTo, "from");
}

json::Value outgoing(const Server &server, const File &file,
                     const ItemParams &params) {
  return callsToJSON(server, file, params, callsFrom, "to");
}

} // namespace

void addCallHierarchy(Server &server) {
  server.capabilities["callHierarchyProvider"] = true;
  addDocumentMethod(server, "textDocument/prepareCallHierarchy", prepare);
  addDocumentMethod(server, "callHierarchy/incomingCalls", incoming);
  addDocumentMethod(server, "callHierarchy/outgoingCalls", outgoing);
}

} // namespace llvmlsp
