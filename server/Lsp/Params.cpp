#include "Lsp/Params.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

bool fromJSON(const json::Value &value, DocumentParams &params,
              json::Path path) {
  const json::Value *uri = lookUp(value, "textDocument.uri");
  if (uri && uri->getAsString())
    return fromJSON(*uri, params.uri, path);
  path.report("expected a string at textDocument.uri");
  return false;
}

bool fromJSON(const json::Value &value, PositionParams &params,
              json::Path path) {
  return fromJSON(value, static_cast<DocumentParams &>(params), path) &&
         json::ObjectMapper(value, path).map("position", params.position);
}

bool fromJSON(const json::Value &value, RangeParams &params, json::Path path) {
  return fromJSON(value, static_cast<DocumentParams &>(params), path) &&
         json::ObjectMapper(value, path).map("range", params.range);
}

const json::Value *lookUp(const json::Value &value, StringRef keys) {
  const json::Value *found = &value;
  for (StringRef key : llvm::split(keys, '.')) {
    const json::Object *object = found ? found->getAsObject() : nullptr;
    found = object ? object->get(key) : nullptr;
  }
  return found;
}

} // namespace llvmlsp
