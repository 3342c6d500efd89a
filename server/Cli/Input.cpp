#include "server/Cli/Input.h"

#include "lib/Query/Bytecode.h"
#include "lib/Rules/Toolchain/Structure.h"
#include "lib/Source/Limits.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace llvmlsp {

static llvm::Error cannotRead(StringRef path, const Twine &reason) {
  return llvm::createStringError("cannot read '" + inputName(path) +
                                 "': " + reason);
}

void InputTooLarge::log(llvm::raw_ostream &out) const {
  out << name << ": " << documentTooLarge(bytes).message << " [limit]";
}

llvm::Expected<std::string> readInput(StringRef path) {
  uint64_t size = 0;
  if (path != "-" && !llvm::sys::fs::file_size(path, size) &&
      size > limits::kDocumentBytes)
    return llvm::make_error<InputTooLarge>(path, size);
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return cannotRead(path, buffer.getError().message());
  StringRef bytes = (*buffer)->getBuffer();
  if (bytes.size() > limits::kDocumentBytes)
    return llvm::make_error<InputTooLarge>(inputName(path), bytes.size());
  return bytes.str();
}

llvm::Expected<File &> openInput(Workspace &workspace, StringRef path,
                                 std::string bytes) {
  if (isMlirBytecode(bytes)) {
    Budget budget = budgetForConverting(bytes);
    auto outcome =
        await(workspace,
              ConversionQuery{std::move(bytes), inputName(path).str()}, budget);
    if (const auto *death = std::get_if<Death>(&outcome))
      return cannotRead(path, describe(*death));
    auto &printed = std::get<Conversion>(outcome);
    if (!printed.error.empty())
      return cannotRead(path, "bad MLIR bytecode: " + printed.error);
    bytes = std::move(printed.output);
  }
  File &file = workspace.open(inputName(path));
  file.setText(bytes);
  return file;
}

llvm::Expected<File &> openInput(Workspace &workspace, StringRef path) {
  llvm::Expected<std::string> bytes = readInput(path);
  if (!bytes)
    return bytes.takeError();
  return openInput(workspace, path, std::move(*bytes));
}

} // namespace llvmlsp
