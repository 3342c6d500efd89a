#pragma once

#include "Lsp/Server.h"

namespace llvmlsp {

/// Converts a place in another file, where 0 stands for one that is not known.
inline lsp::Position fromOne(unsigned line, unsigned column) {
  return {std::max(static_cast<int>(line), 1) - 1,
          std::max(static_cast<int>(column), 1) - 1};
}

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
