#include "Editing/Layout/Selection.h"

#include "Lsp/Features/Editing/Editing.h"

namespace llvmlsp {
namespace {

struct SelectionParams : DocumentParams {
  std::vector<lsp::Position> positions;
};

bool fromJSON(const json::Value &value, SelectionParams &params,
              json::Path path) {
  return fromJSON(value, static_cast<DocumentParams &>(params), path) &&
         json::ObjectMapper(value, path).map("positions", params.positions);
}

json::Value selectionRanges(const Server &server, const File &file,
                            const SelectionParams &params) {
  Positions positions = server.positions(file);
  json::Array chains;
  for (lsp::Position position : params.positions) {
    std::vector<Range> ranges =
        selectionsAt(file.document(), positions.offsetOf(position));
    json::Object chain;
    for (Range range : llvm::reverse(ranges)) {
      json::Object parent = std::exchange(
          chain, json::Object{{"range", positions.rangeOf(range)}});
      if (!parent.empty())
        chain["parent"] = std::move(parent);
    }
    chains.push_back(std::move(chain));
  }
  return chains;
}

} // namespace

void addSelection(Server &server) {
  server.capabilities["selectionRangeProvider"] = true;
  addDocumentMethod(server, "textDocument/selectionRange", selectionRanges);
}

} // namespace llvmlsp
