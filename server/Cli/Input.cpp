#include "server/Cli/Input.h"

#include "llvm/Support/MemoryBuffer.h"

namespace llvmlsp {

llvm::Expected<File &> openInput(Workspace &workspace, StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return llvm::createStringError("cannot read '" + path +
                                   "': " + buffer.getError().message());
  File &file = workspace.open(path == "-" ? "<stdin>" : path);
  file.setText((*buffer)->getBuffer());
  return file;
}

llvm::Error writeOutput(StringRef path, StringRef text) {
  return llvm::writeToOutput(path, [&](llvm::raw_ostream &out) {
    out << text;
    return llvm::Error::success();
  });
}

} // namespace llvmlsp
