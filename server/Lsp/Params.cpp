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

std::optional<std::string> pathOf(StringRef uri) {
  // The text of a bytecode file has its path, and so its project.
  if (uri.starts_with("mlir-llvm-bytecode:"))
    uri = uri.split('?').first;
  auto parsed = llvm::expectedToOptional(lsp::URIForFile::fromURI(uri));
  return parsed ? std::optional(parsed->file().str()) : std::nullopt;
}

std::vector<std::string> foldersIn(const json::Value *list) {
  std::vector<std::string> folders;
  if (list && list->getAsArray())
    for (const json::Value &folder : *list->getAsArray())
      if (const json::Value *uri = lookUp(folder, "uri"))
        if (std::optional<std::string> path =
                pathOf(uri->getAsString().value_or("")))
          folders.push_back(*path);
  return folders;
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
