#include "Worker/Grants.h"

#include "Messages/Death.h"
#include "Platform/Files.h"

#include "llvm/Support/FileSystem.h"

namespace llvmlsp {

ProgramResult Grants::run(Command command,
                          const std::atomic<bool> &isCancelled) const {
  if (command.program.empty() || !llvm::is_contained(programs, command.program))
    return {.failure = "may not be run"};
  Budget budget = Budget::forInput(command.input.size());
  command.milliseconds = budget.milliseconds;
  command.memoryBytes = budget.memoryBytes;
  return runProgram(command, [&] { return isCancelled.load(); });
}

FileContents Grants::read(const std::string &path) const {
  if (!hasWholeFolder && !llvm::is_contained(files, path))
    return {.failure = "it may not be read"};
  // Links are followed now, since a checkout can change them at any time. A
  // missing file outside the folder is refused in the same way, so that the
  // answer does not reveal whether it exists.
  llvm::SmallString<256> real, realFolder;
  bool exists = !llvm::sys::fs::real_path(path, real);
  if (!folder.empty() &&
      (exists ? llvm::sys::fs::real_path(folder, realFolder) ||
                    !isWithin(real, realFolder)
              : !isWithin(path, folder)))
    return {.failure =
                hasWholeFolder
                    ? "it is outside the test's folder"
                    : "it is outside the folder of the project file that "
                      "names it, which needs --allow-tools, or in VS Code a "
                      "trusted workspace"};
  if (!exists)
    return {.failure = "there is no such file"};
  FileContents contents;
  contents.failure =
      llvm::toString(readRegularFile(real).moveInto(contents.bytes));
  return contents;
}

} // namespace llvmlsp
