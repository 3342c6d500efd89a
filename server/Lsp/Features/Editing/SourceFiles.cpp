#include "Lsp/Features/Editing/SourceFiles.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {

namespace path = llvm::sys::path;

std::optional<std::string> pathOf(StringRef uri) {
  auto parsed = llvm::expectedToOptional(lsp::URIForFile::fromURI(uri));
  return parsed ? std::optional(parsed->file().str()) : std::nullopt;
}

SourceFiles::SourceFiles(const Server &server, const File &file) {
  if (std::optional<std::string> own = pathOf(file.name))
    folders.push_back(path::parent_path(*own).str());
  auto add = [&](const json::Value *uri) {
    if (std::optional<std::string> folder =
            pathOf(uri ? uri->getAsString().value_or("") : ""))
      folders.push_back(*folder);
  };
  if (const json::Value *all =
          lookUp(server.initializeParams, "workspaceFolders");
      all && all->getAsArray())
    for (const json::Value &folder : *all->getAsArray())
      add(lookUp(folder, "uri"));
  add(lookUp(server.initializeParams, "rootUri"));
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
