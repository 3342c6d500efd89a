// Parameters that several methods share. LLVM's own refuse URIs that are not
// files.
#pragma once

#include "Lsp/Connection.h"

namespace llvmlsp {

struct DocumentParams {
  std::string uri;
};
bool fromJSON(const json::Value &value, DocumentParams &params,
              json::Path path);

struct PositionParams : DocumentParams {
  lsp::Position position;
};
bool fromJSON(const json::Value &value, PositionParams &params,
              json::Path path);

struct RangeParams : DocumentParams {
  lsp::Range range;
};
bool fromJSON(const json::Value &value, RangeParams &params, json::Path path);

/// Returns the path of a `file:` URI, or nothing for any other.
std::optional<std::string> pathOf(StringRef uri);
/// Returns the paths in a list of `WorkspaceFolder`s, which may be null.
std::vector<std::string> foldersIn(const json::Value *list);

/// Returns the value at a path of keys such as "a.b.c", or null.
const json::Value *lookUp(const json::Value &value, StringRef keys);

} // namespace llvmlsp
