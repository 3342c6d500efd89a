#pragma once

#include "lib/Translate/Listing.h"
#include "server/Lsp/Server.h"

namespace llvmlsp {

struct TranslateParams : DocumentParams {
  bool isFunction = false;
  std::optional<lsp::Position> position;
  Output output;
};
bool fromJSON(const json::Value &value, TranslateParams &params,
              json::Path path);

/// Makes the results of `mlirLlvm/translate`, and remembers the last good ones.
class Previews {
public:
  explicit Previews(Server &server) : server(server) {}

  using Callback = llvm::unique_function<void(json::Object result, Reply)>;
  void translate(File &file, const TranslateParams &params, Reply reply,
                 Callback done);
  void forget(StringRef uri) { lastGood.erase(uri); }

private:
  struct Kept {
    /// Which part of the file it shows, and how.
    std::string view;
    std::string text;
  };

  void keep(StringRef uri, Kept kept);
  json::Object staleResult(StringRef uri, StringRef view, json::Object result,
                           json::Object error);

  Server &server;
  /// By URI, the latest last.
  llvm::StringMap<std::vector<Kept>> lastGood;
};

} // namespace llvmlsp
