#include "Cli/ModuleInput.h"

#include "Base/Printable.h"
#include "Cli/Input.h"
#include "Cli/TextFormat.h"
#include "Findings/Diagnostics.h"
#include "Log/History.h"
#include "Platform/LogDecoding.h"
#include "Platform/LogFiles.h"

#include "llvm/Support/WithColor.h"

namespace llvmlsp {

namespace cl = llvm::cl;

namespace {

/// Opens the state of the module that `--dump` picks.
llvm::Expected<File &> openDump(Workspace &workspace,
                                const ModuleOptions &options,
                                llvm::Expected<Log> log,
                                std::shared_ptr<const LogReader> &opened) {
  llvm::Expected<History> history =
      log ? History::of(std::move(*log)) : log.takeError();
  llvm::Expected<unsigned> number =
      history ? history->numberOf(options.dump) : history.takeError();
  auto reader = number ? readerAt(history->log, history->dumps, *number)
                       : number.takeError();
  if (!reader)
    return reader.takeError();
  const Dump &found = (*reader)->dump();
  if (found.update.isCutShort)
    return llvm::createStringError("dump " + Twine(found.number) +
                                   " is cut short; choose another with --dump");
  std::string name = history->log[found.part].name,
              text = (*reader)->state().text();
  // Only a whole module has lines that are the log's.
  if (found.update.isFragment)
    name += " (the module at dump " + std::to_string(*number) + ")";
  else
    text.insert(0, found.line + 1, '\n');
  File &file = workspace.open(name, options.path);
  file.setExcerpt(found.update.isFragment);
  file.setText(text);
  opened = std::move(*reader);
  return file;
}

llvm::Expected<File &> openModule(Workspace &workspace,
                                  const ModuleOptions &options,
                                  std::optional<Output> output,
                                  std::shared_ptr<const LogReader> &opened) {
  if (options.dump.getNumOccurrences() || isLogFile(options.path))
    return openDump(workspace, options, openLogInput(options.path), opened);
  llvm::Expected<std::string> bytes = readFile(options.path);
  auto log = bytes ? logTextIn(options.path, *bytes) : bytes.takeError();
  if (!log)
    return log.takeError();
  if (!*log)
    return openInput(workspace, options.path, std::move(*bytes), output);
  return openDump(workspace, options,
                  logOfText(inputName(options.path).str(), std::move(**log)),
                  opened);
}

} // namespace

ModuleOptions::ModuleOptions(cl::SubCommand &command, StringRef levelHelp,
                             StringRef functionHelp)
    : path(cl::Positional, cl::Required, cl::desc("FILE"), cl::sub(command),
           cl::cat(optionCategory())),
      level("O", cl::Prefix, cl::value_desc("0..3"), cl::desc(levelHelp),
            cl::sub(command), cl::cat(optionCategory())),
      function("function", cl::value_desc("NAME"), cl::desc(functionHelp),
               cl::sub(command), cl::cat(optionCategory())),
      dump("dump", cl::init("last"), cl::value_desc("last|N|PASS"),
           cl::desc("Which state of a pass log's module to take"),
           cl::sub(command), cl::cat(optionCategory())) {}

llvm::Expected<ModuleInput> ModuleInput::open(Workspace &workspace,
                                              const ModuleOptions &options,
                                              std::optional<Output> output) {
  if (options.level > 3)
    return llvm::createStringError("-O takes a level from 0 to 3");
  std::shared_ptr<const LogReader> log;
  llvm::Expected<File &> file = openModule(workspace, options, output, log);
  if (!file)
    return file.takeError();
  ModuleInput input(workspace, *file);
  input.log = std::move(log);
  if (!options.function.getNumOccurrences())
    return input;
  input.symbol =
      findSymbol(file->document(), StringRef(options.function).ltrim('@'));
  if (!input.symbol)
    return llvm::createStringError("'" + file->name +
                                   "' has no function or global named '" +
                                   options.function + "'");
  return input;
}

FilePart ModuleInput::part() const {
  FilePart part = {file.name, file.document()};
  if (log && !log->dump().update.isFragment) {
    part.offset = log->dump().offset;
    part.dump = &log->savedText();
    // The file has a line break for each line of the log above the IR.
    part.shiftToDump = int64_t{log->irBegin()} - (log->dump().line + 1);
  }
  return part;
}

void ModuleInput::check() {
  if (known)
    return;
  workspace.runUntil([&] { return file.isComplete(); });
  known = file.diagnosticsWithFixes();
  for (const Diagnostic &diagnostic : *known) {
    if (diagnostic.severity == Severity::Hint ||
        (symbol && !symbol->range().contains(diagnostic.finding.range)))
      continue;
    printDiagnostic(llvm::errs(), part(), diagnostic);
    isExplained |= diagnostic.severity == Severity::Error;
    hasSyntaxError |= diagnostic.severity == Severity::Error &&
                      diagnostic.finding.code == Code::Syntax;
  }
}

std::optional<Translated> ModuleInput::translationOfFirstPass() {
  if (!file.firstPass())
    return std::nullopt;
  check();
  // The check may have found that the file is for another version.
  FirstPass *pass = file.firstPass();
  if (!pass)
    return std::nullopt;
  // The first pass may be hanging on a fatal item.
  if (holdsFatalItem(file, {0, file.document().size()}))
    return Translated{.status = unsafe()};
  workspace.runUntil([&] { return pass->hasEnded; });
  if (!pass->translation)
    return std::nullopt;
  return orRefusal(std::move(*pass->translation));
}

void ModuleInput::note(const Twine &message) {
  if (noted.insert(message.str()).second)
    llvm::WithColor::note(llvm::errs(), printable(file.name))
        << printable(message.str()) << '\n';
}

ExitStatus ModuleInput::report(TranslationStatus status) {
  check();
  if (const std::optional<TranslateError> &error = status.error) {
    if (error->reason == TranslateError::NoTarget)
      return complain(error->message + "; give one with --triple");
    if (!isExplained && error->reason == TranslateError::Backend &&
        error->range)
      printDiagnostic(
          llvm::errs(), part(),
          {{Code::BackendUnsupported, *error->range, error->message}});
    else if (!isExplained)
      llvm::WithColor::error(llvm::errs(), printable(file.name))
          << printable(error->message) << '\n';
    return kInputHasErrors;
  }
  // Our parser may have taken what the file's own version refuses.
  if (hasSyntaxError)
    return kInputHasErrors;
  for (const Diagnostic &omission :
       toDiagnostics(file.document(), std::move(status.omissions),
                     file.configuration().settings.disabledRules, std::nullopt))
    if (llvm::none_of(*known, [&](const Diagnostic &each) {
          return each.finding.range == omission.finding.range;
        }))
      printDiagnostic(llvm::errs(), part(), omission);
  bool isForced = file.configuration().settings.forcesTarget;
  for (const auto &[setting, own] : status.overruled)
    if (workspace.projects.givenByOptions.contains("target." + setting))
      note(("--" + Twine(setting) + " is ignored, since the code's own '" +
            own + "' wins" +
            (isForced ? "; give a --triple that it fits"
                      : "; --force-target replaces that"))
               .str());
  for (const std::string &each : status.notes)
    note(each);
  return kDone;
}

ExitStatus writeOutput(StringRef path, StringRef text) {
  llvm::Error error = writeFile(path, text);
  return error ? complain("cannot write " + llvm::toString(std::move(error)))
               : kDone;
}

} // namespace llvmlsp
