#pragma once

#include "Lsp/Server.h"

namespace llvmlsp {

/// The files through which editors without a view of their own see a result.
/// They last as long as this object.
class ResultFiles {
public:
  explicit ResultFiles(Server &server) : server(server) {}
  ResultFiles(const ResultFiles &) = delete;
  ~ResultFiles();

  /// Shows `text` in a file that is named after `uri`, with a different
  /// `ending`.
  void show(StringRef uri, StringRef ending, StringRef text);

private:
  llvm::Expected<lsp::URIForFile> write(const Twine &name, StringRef text);

  Server &server;
  llvm::SmallString<128> folder;
};

} // namespace llvmlsp
