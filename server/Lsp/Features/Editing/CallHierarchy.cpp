#include "Editing/Navigation/Calls.h"
#include "Lsp/Features/Editing/Editing.h"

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

void writeItemFields(json::OStream &out, const Server &server, const File &file,
                     const Symbol &function) {
  writeSymbolFields(server, out, server.positions(file), function);
  out.attribute("uri", file.name);
}

void prepare(const Server &server, const File &file,
             const PositionParams &params, json::OStream &out) {
  if (std::optional<Symbol> function = functionAt(
          file.document(), server.positions(file).offsetOf(params.position)))
    out.object([&] { writeItemFields(out, server, file, *function); });
}

void writeCalls(json::OStream &out, const Server &server, const File &file,
                const ItemParams &params,
                std::vector<Calls> (*find)(const Symbol &),
                StringRef direction) {
  Positions positions = server.positions(file);
  std::optional<Symbol> function = functionAt(
      file.document(), positions.offsetOf(params.selectionRange.start));
  if (!function)
    return;
  for (const Calls &calls : find(*function))
    out.object([&] {
      out.attributeObject(
          direction, [&] { writeItemFields(out, server, file, calls.other); });
      out.attributeArray("fromRanges", [&] {
        for (Range site : calls.sites)
          out.value(positions.rangeOf(site));
      });
    });
}

void incoming(const Server &server, const File &file, const ItemParams &params,
              json::OStream &out) {
  writeCalls(out, server, file, params, callsTo, "from");
}

void outgoing(const Server &server, const File &file, const ItemParams &params,
              json::OStream &out) {
  writeCalls(out, server, file, params, callsFrom, "to");
}

} // namespace

void addCallHierarchy(Server &server) {
  server.capabilities["callHierarchyProvider"] = true;
  addListMethod(server, "textDocument/prepareCallHierarchy", prepare);
  addListMethod(server, "callHierarchy/incomingCalls", incoming);
  addListMethod(server, "callHierarchy/outgoingCalls", outgoing);
}

} // namespace llvmlsp
