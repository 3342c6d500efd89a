#include "Cli/Input.h"

#include "Platform/LogDecoding.h"
#include "Platform/LogFiles.h"

#include "llvm/Support/FileSystem.h"

namespace llvmlsp {

llvm::Expected<File &> openInput(Workspace &workspace, StringRef path,
                                 std::string bytes,
                                 std::optional<Output> output) {
  if (isMlirBytecode(bytes)) {
    BytecodeReading reading(std::move(bytes), inputName(path).str(),
                            workspace.configurationFor(path).settings.tool);
    std::optional<Conversion> printed;
    while (!printed)
      printed = reading.take(workspace.await(reading.query));
    if (!printed->error.empty())
      return cannotRead(path, printed->error);
    bytes = std::move(printed->output);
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
  llvm::Expected<std::optional<std::string>> text = logTextIn(path, *bytes);
  if (!text)
    return text.takeError();
  return logOfText(inputName(path).str(),
                   std::move(*text).value_or(std::move(*bytes)));
}

} // namespace llvmlsp
