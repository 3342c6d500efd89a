#pragma once

#include "Lsp/Server.h"

namespace llvmlsp {

/// The files through which editors without a view of their own see a result.
/// They last as long as this.
class Showcase {
public:
  explicit Showcase(Server &server) : server(server) {}
  Showcase(const Showcase &) = delete;
  ~Showcase();

  /// In a file that is named after `uri`, but for its `ending`.
  void show(StringRef uri, StringRef ending, StringRef text);

private:
  llvm::Expected<lsp::URIForFile> write(const Twine &name, StringRef text);

  Server &server;
  llvm::SmallString<128> folder;
};

} // namespace llvmlsp
