#include "Base/Limits.h"
#include "Base/Printable.h"
#include "Cli/Commands.h"
#include "Cli/Input.h"
#include "Cli/TextFormat.h"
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

Translated translate(Workspace &workspace, const File &file,
                     TranslateQuery query) {
  query.settings = file.settingsForLowering();
  query.fileName = file.name;

  query.output.isAssembly = emit == Emit::Assembly;
  if (level.getNumOccurrences())
    query.output.optLevel = level.getValue();
  return orRefusal(workspace.await(query));
}

/// `mlir-translate` reads a split file as one module, so that comes first. Only
/// if that fails is each chunk translated on its own.
Translated translateFile(Workspace &workspace, const File &file) {
  const Document &document = file.document();
  std::string text = document.text();
  if (text.starts_with(kByteOrderMark))
    text.replace(0, kByteOrderMark.size(), kByteOrderMark.size(), ' ');
  Slice slice = Slice::whole(std::move(text));
  if (file.configuration().isExcerpt)
    slice.quarantined = undefinedSymbols(document);
  Translated whole = translate(workspace, file, {.slice = std::move(slice)});
  const Node *last = document.nodeAt(document.size());
  if (!whole.error || !last || !last->scope->chunk->split)
    return whole;

  Translated joined;
  for (Range chunk : document.chunks()) {
    Translated part = translate(workspace, file,
                                {.slice = Slice::whole(document.text(chunk))});
    if (part.error && part.error->range)
      part.error->range = part.error->range->shifted(chunk.begin);
    if (part.error)
      return part;
    joined.listing.text +=
        (chunk.begin > 0 ? "// -----\n" : "") + part.listing.text;
    llvm::append_range(joined.notes, part.notes);
  }
  return joined;
}

bool wouldHang(const File &file) {
  for (const Node *node = file.document().firstNode(); node;
       node = node->next())
    if (file.isFatal(*node))
      return true;
  return file.document().size() > limits::kDocumentBytes;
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
  for (const Diagnostic &diagnostic : file->diagnosticsWithFixes()) {
    if (diagnostic.severity == Severity::Hint ||
        (symbol && !symbol->range().contains(diagnostic.finding.range)))
      continue;
    printDiagnostic(llvm::errs(), {file->name, file->document()}, diagnostic);
    isExplained |= diagnostic.severity == Severity::Error;
  }

  Translated result = {
      .error = TranslateError{"it cannot be translated safely; see 'check'"}};
  if (!symbol && !wouldHang(*file)) {
    result = translateFile(workspace, *file);
  } else if (std::optional<TranslationScope> scope =
                 symbol ? functionScope(*file, *symbol) : std::nullopt) {
    result = translate(workspace, *file, std::move(scope->query));
    if (result.error && result.error->range)
      result.error->range =
          result.error->range->shifted(scope->range.begin - scope->start);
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
  for (const std::string &note : result.notes)
    llvm::WithColor::note(llvm::errs(), printable(file->name))
        << printable(note) << '\n';
  if (llvm::Error error = writeFile(outputPath, result.listing.text))
    return complain("cannot write " + llvm::toString(std::move(error)));
  return kDone;
}

} // namespace llvmlsp
