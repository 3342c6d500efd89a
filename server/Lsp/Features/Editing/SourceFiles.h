#pragma once

#include "Lsp/Server.h"

namespace llvmlsp {

/// Finds the files that a document's locations name: beside the document, or
/// else in a folder of the workspace.
class SourceFiles {
public:
  SourceFiles(const Server &server, const File &file);

  /// Empty if there is no such file.
  StringRef uriOf(StringRef name);

private:
  std::string search(StringRef name) const;

  std::vector<std::string> folders;
  llvm::StringMap<std::string> uris;
};

} // namespace llvmlsp
