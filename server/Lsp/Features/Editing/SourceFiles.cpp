#include "Lsp/Features/Editing/SourceFiles.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {

namespace path = llvm::sys::path;

SourceFiles::SourceFiles(const Server &server, const File &file)
    : folders(server.folders) {
  if (!file.path.empty())
    folders.insert(folders.begin(), path::parent_path(file.path).str());
}

StringRef SourceFiles::uriOf(StringRef name) {
  auto [entry, isNew] = uris.try_emplace(name);
  if (isNew)
    entry->second = search(name);
  return entry->second;
}

std::string SourceFiles::search(StringRef name) const {
  const std::string root;
  for (const std::string &folder :
       path::is_absolute(name) ? ArrayRef(root) : ArrayRef(folders)) {
    llvm::SmallString<256> candidate(folder);
    path::append(candidate, name);
    path::remove_dots(candidate, /*remove_dot_dot=*/true);
    if (!llvm::sys::fs::is_regular_file(candidate))
      continue;
    if (auto uri =
            llvm::expectedToOptional(lsp::URIForFile::fromFile(candidate)))
      return uri->uri().str();
  }
  return "";
}

} // namespace llvmlsp
