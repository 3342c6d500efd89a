#include "server/Platform/Files.h"

#include "llvm/Support/raw_ostream.h"

namespace llvmlsp {

llvm::Error writeFile(StringRef path, StringRef bytes) {
  if (path == "-") {
    llvm::outs() << bytes;
    return llvm::Error::success();
  }
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  if (!error) {
    out << bytes;
    out.close();
    error = out.error();
    out.clear_error();
  }
  return error ? llvm::createFileError(path, error) : llvm::Error::success();
}

} // namespace llvmlsp
