#include "Lsp/Features/ResultFiles.h"

#include "Platform/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {

ResultFiles::~ResultFiles() {
  if (!folder.empty())
    std::ignore = llvm::sys::fs::remove_directories(folder);
}

llvm::Expected<lsp::URIForFile> ResultFiles::write(const Twine &name,
                                                   StringRef text) {
  if (folder.empty())
    if (std::error_code error =
            llvm::sys::fs::createUniqueDirectory("mlir-llvm-lsp", folder))
      return llvm::errorCodeToError(error);
  llvm::SmallString<128> path = folder;
  llvm::sys::path::append(path, name);
  if (llvm::Error error = writeFile(path, text))
    return error;
  return lsp::URIForFile::fromFile(path);
}

void ResultFiles::show(StringRef uri, StringRef ending, StringRef text) {
  using enum Server::MessageType;
  llvm::Expected<lsp::URIForFile> file =
      write(llvm::sys::path::stem(uri).take_back(100) + ending, text);
  if (!file)
    server.showMessage(Error, "The result cannot be shown: " +
                                  llvm::toString(file.takeError()));
  else if (server.clientSupports("window.showDocument.support"))
    server.connection.call("window/showDocument",
                           json::Object{{"uri", *file}, {"takeFocus", true}});
  else
    server.showMessage(Info, "The result is in " + file->file());
}

} // namespace llvmlsp
