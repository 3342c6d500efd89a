#include "Cli/Input.h"

#include "Messages/Bytecode.h"
#include "Platform/LogFiles.h"

#include "llvm/Support/FileSystem.h"

namespace llvmlsp {

llvm::Expected<File &> openInput(Workspace &workspace, StringRef path,
                                 std::string bytes,
                                 std::optional<Output> output) {
  if (isMlirBytecode(bytes)) {
    auto outcome = workspace.await(
        ConversionQuery{std::move(bytes), inputName(path).str()});
    if (const auto *death = std::get_if<Death>(&outcome))
      return cannotRead(path, describe(*death));
    auto &printed = std::get<Conversion>(outcome);
    if (!printed.error.empty())
      return cannotRead(path, "bad MLIR bytecode: " + printed.error);
    bytes = std::move(printed.output);
  }
  File &file = workspace.open(inputName(path), path);
  // A second worker will be wanted for the backend.
  if (bytes.size() > limits::kMebibyte)
    workspace.engine.pool.warmUp();
  file.setText(bytes, output);
  return file;
}

llvm::Expected<Log> openLogInput(StringRef path) {
  if (bool isPipe = false;
      path != "-" && (llvm::sys::fs::is_other(path, isPipe) || !isPipe))
    return openLog(path);
  llvm::Expected<std::string> bytes = readFile(path);
  if (!bytes)
    return bytes.takeError();
  return logOfText(inputName(path).str(), std::move(*bytes));
}

} // namespace llvmlsp
