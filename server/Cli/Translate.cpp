#include "Base/Limits.h"
#include "Base/Printable.h"
#include "Cli/Commands.h"
#include "Cli/Input.h"
#include "Cli/TextFormat.h"
#include "Findings/Diagnostics.h"
#include "Log/History.h"
#include "Platform/Files.h"
#include "Platform/LogFiles.h"
#include "Syntax/Lexer.h"
#include "Workspace/TranslationScope.h"

#include "llvm/Support/WithColor.h"

namespace llvmlsp {

namespace cl = llvm::cl;

cl::SubCommand translateCommand("translate",
                                "Print an MLIR file as LLVM IR or assembly");

namespace {

enum class Emit : uint8_t { Llvm, Assembly };

cl::opt<std::string> inputPath(cl::Positional, cl::Required, cl::desc("FILE"),
                               cl::sub(translateCommand),
                               cl::cat(optionCategory()));
cl::opt<std::string> outputPath("o", cl::init("-"), cl::value_desc("OUT"),
                                cl::desc("Write here instead of to stdout"),
                                cl::sub(translateCommand),
                                cl::cat(optionCategory()));
cl::opt<Emit>
    emit("emit", cl::desc("What to print"), cl::init(Emit::Llvm),
         cl::values(clEnumValN(Emit::Llvm, "llvm", "LLVM IR (the default)"),
                    clEnumValN(Emit::Assembly, "asm", "the target's assembly")),
         cl::sub(translateCommand), cl::cat(optionCategory()));
cl::opt<unsigned> level("O", cl::Prefix, cl::value_desc("0..3"),
                        cl::desc("Run LLVM's pipeline of this level first"),
                        cl::sub(translateCommand), cl::cat(optionCategory()));
cl::opt<std::string> function("function", cl::value_desc("NAME"),
                              cl::desc("Print only this function or global"),
                              cl::sub(translateCommand),
                              cl::cat(optionCategory()));

cl::opt<std::string>
    dump("dump", cl::init("last"), cl::value_desc("last|N|PASS"),
         cl::desc("Which state of a pass log's module to take"),
         cl::sub(translateCommand), cl::cat(optionCategory()));

/// Opens the state of the module that `--dump` picks.
llvm::Expected<File &> openDump(Workspace &workspace, llvm::Expected<Log> log) {
  llvm::Expected<History> history =
      log ? History::of(std::move(*log)) : log.takeError();
  llvm::Expected<unsigned> number =
      history ? history->numberOf(dump) : history.takeError();
  auto reader = number ? readerAt(history->log, history->dumps, *number)
                       : number.takeError();
  if (!reader)
    return reader.takeError();
  const Dump &found = (*reader)->dump();
  std::string name = history->log[found.part].name,
              text = (*reader)->state().text();
  // Only a whole module has lines that are the log's.
  if (found.update.isFragment)
    name += " (the module at dump " + std::to_string(*number) + ")";
  else
    text.insert(0, found.line + 1, '\n');
  File &file = workspace.open(name, inputPath);
  file.setExcerpt(found.update.isFragment);
  file.setText(text);
  return file;
}

llvm::Expected<File &> openModule(Workspace &workspace) {
  if (dump.getNumOccurrences() || isLogFile(inputPath))
    return openDump(workspace, openLogInput(inputPath));
  llvm::Expected<File &> file = openInput(workspace, inputPath);
  if (!file || !file->isLog())
    return file;
  Log log = logOfText(file->name, file->document().text());
  workspace.close(log.front().name);
  return openDump(workspace, std::move(log));
}

} // namespace

ExitStatus runTranslate(Workspace &workspace) {
  if (level > 3)
    return complain("-O takes a level from 0 to 3");
  llvm::Expected<File &> file = openModule(workspace);
  if (!file)
    return complain(llvm::toString(file.takeError()));
  bool wantsSymbol = function.getNumOccurrences() > 0;
  Node *symbol =
      wantsSymbol ? findSymbol(file->document(), StringRef(function).ltrim('@'))
                  : nullptr;
  if (wantsSymbol && !symbol)
    return complain("'" + file->name + "' has no function or global named '" +
                    function + "'");

  workspace.runUntil([&] { return file->isComplete(); });
  bool isExplained = false;
  std::vector<Diagnostic> known = file->diagnosticsWithFixes();
  for (const Diagnostic &diagnostic : known) {
    if (diagnostic.severity == Severity::Hint ||
        (symbol && !symbol->range().contains(diagnostic.finding.range)))
      continue;
    printDiagnostic(llvm::errs(), {file->name, file->document()}, diagnostic);
    isExplained |= diagnostic.severity == Severity::Error;
  }

  std::optional<TranslationScope> scope =
      symbol ? functionScope(*file, *symbol) : wholeFile(*file);
  Translated translated = {
      .status = {.error = TranslateError{
                     "it cannot be translated safely; see 'check'"}}};
  TranslationStatus &result = translated.status;
  if (scope) {
    Output output = {emit == Emit::Assembly};
    if (level.getNumOccurrences())
      output.optLevel = level.getValue();
    scope->query.mayReadFiles = true;
    translated = orRefusal(workspace.await(scope->complete(*file, output)));
    scope->place(result);
  }
  if (result.error && result.error->reason == TranslateError::NoTarget)
    return complain(result.error->message + "; give one with --triple");
  if (result.error) {
    if (!isExplained && result.error->reason == TranslateError::Backend &&
        result.error->range)
      printDiagnostic(llvm::errs(), {file->name, file->document()},
                      {{Code::BackendUnsupported, *result.error->range,
                        result.error->message}});
    else if (!isExplained)
      llvm::WithColor::error(llvm::errs(), printable(file->name))
          << printable(result.error->message) << '\n';
    return kInputHasErrors;
  }
  for (const Diagnostic &omission :
       toDiagnostics(file->document(), std::move(result.omissions),
                     file->configuration().disabledRules, std::nullopt))
    if (llvm::none_of(known, [&](const Diagnostic &each) {
          return each.finding.range == omission.finding.range;
        }))
      printDiagnostic(llvm::errs(), {file->name, file->document()}, omission);
  for (const std::string &note : result.notes)
    llvm::WithColor::note(llvm::errs(), printable(file->name))
        << printable(note) << '\n';
  if (llvm::Error error = writeFile(outputPath, translated.listing.text))
    return complain("cannot write " + llvm::toString(std::move(error)));
  return kDone;
}

} // namespace llvmlsp
