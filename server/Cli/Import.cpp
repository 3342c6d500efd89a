#include "Messages/Import.h"

#include "Base/Printable.h"
#include "Cli/Commands.h"
#include "Cli/Input.h"
#include "Platform/Files.h"

#include "llvm/Support/WithColor.h"

namespace llvmlsp {

namespace cl = llvm::cl;

cl::SubCommand importCommand("import",
                             "Print LLVM IR or bitcode as LLVM-dialect MLIR");

namespace {

cl::opt<std::string> inputPath(cl::Positional, cl::Required, cl::desc("FILE"),
                               cl::sub(importCommand),
                               cl::cat(optionCategory()));
cl::opt<std::string> outputPath("o", cl::init("-"), cl::value_desc("OUT"),
                                cl::desc("Write here instead of to stdout"),
                                cl::sub(importCommand),
                                cl::cat(optionCategory()));

std::string placeOf(const ImportMessage &message) {
  std::string place = printable(inputName(inputPath));
  for (uint32_t number : {message.line, message.column})
    if (message.line && number)
      place += ":" + std::to_string(number);
  return place;
}

} // namespace

ExitStatus runImport(Workspace &workspace) {
  llvm::Expected<std::string> bytes = readFile(inputPath);
  if (!bytes)
    return complain(llvm::toString(bytes.takeError()));
  auto outcome = workspace.await(ImportQuery{std::move(*bytes)});
  if (const auto *death = std::get_if<Death>(&outcome))
    outcome = Imported{.error = ImportMessage{describe(*death)}};

  const auto &imported = std::get<Imported>(outcome);
  if (imported.error) {
    llvm::WithColor::error(llvm::errs(), placeOf(*imported.error))
        << printable(imported.error->text) << '\n';
    return kInputHasErrors;
  }
  for (const ImportMessage &warning : imported.warnings)
    llvm::WithColor::warning(llvm::errs(), placeOf(warning))
        << printable(warning.text) << '\n';
  if (!imported.note.empty())
    llvm::WithColor::note(llvm::errs(), placeOf({}))
        << printable(imported.note) << '\n';
  if (llvm::Error error = writeFile(outputPath, imported.text))
    return complain("cannot write " + llvm::toString(std::move(error)));
  return kDone;
}

} // namespace llvmlsp
