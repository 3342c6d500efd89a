#include "lib/Source/Lexer.h"
#include "lib/Source/Limits.h"
#include "server/Cli/Commands.h"
#include "server/Cli/Input.h"
#include "server/Cli/TextFormat.h"
#include "server/Platform/Files.h"
#include "server/Workspace/Extent.h"

#include "llvm/Support/WithColor.h"

namespace llvmlsp {

namespace cl = llvm::cl;

cl::SubCommand translateCommand("translate",
                                "Print an MLIR file as LLVM IR or assembly");

namespace {

enum class Emit : uint8_t { Llvm, Assembly };
enum class Level : uint8_t { O0, O1, O2, O3 };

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
cl::opt<Level>
    level(cl::desc("Run LLVM's pipeline first:"),
          cl::values(clEnumValN(Level::O0, "O0", "only what is required"),
                     clEnumValN(Level::O1, "O1", "quick optimisations"),
                     clEnumValN(Level::O2, "O2", "most optimisations"),
                     clEnumValN(Level::O3, "O3", "all optimisations")),
          cl::sub(translateCommand), cl::cat(optionCategory()));
cl::opt<std::string> function("function", cl::value_desc("NAME"),
                              cl::desc("Print only this function or global"),
                              cl::sub(translateCommand),
                              cl::cat(optionCategory()));

Translated translate(Workspace &workspace, const File &file,
                     TranslateQuery query) {
  query.settings = workspace.engine.settings;
  query.fileName = file.name;
  query.output.mayReadFiles = true;
  query.output.isAssembly = emit == Emit::Assembly;
  if (level.getNumOccurrences())
    query.output.optLevel = llvm::to_underlying(level.getValue());
  // The check has ruled out a hang, and a huge constant is wanted in full here.
  Budget budget = {0, budgetFor(query).memoryBytes};

  std::optional<Translated> result;
  Pool::Ticket ticket = workspace.engine.pool.submit(
      query, budget, Priority::Interactive, [&](Outcome<Translated> outcome) {
        result = orRefusal(std::move(outcome));
      });
  workspace.runUntil([&] { return result.has_value(); });
  return std::move(result).value_or(Translated());
}

/// `mlir-translate` reads a split file as one module, so that comes first. Only
/// if that fails is each chunk translated on its own.
Translated translateFile(Workspace &workspace, const File &file) {
  const Document &document = file.document();
  std::string text = document.text();
  if (text.starts_with(kByteOrderMark))
    text.erase(0, kByteOrderMark.size());
  Translated whole =
      translate(workspace, file, {.slice = Slice::whole(std::move(text))});
  const Node *last = document.nodeAt(document.size());
  if (!whole.error || !last || !last->scope->chunk->split)
    return whole;

  Translated joined;
  for (Offset offset = 0; offset < document.size();) {
    Range chunk = document.rangeOf(*document.nodeAt(offset)->scope->chunk);
    Translated part = translate(workspace, file,
                                {.slice = Slice::whole(document.text(chunk))});
    if (part.error)
      return part;
    joined.listing.text += (offset > 0 ? "// -----\n" : "") + part.listing.text;
    llvm::append_range(joined.notes, part.notes);
    offset = chunk.end;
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
  llvm::Expected<File &> file = openInput(workspace, inputPath);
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
    printDiagnostic(llvm::errs(), *file, diagnostic);
    isExplained |= diagnostic.severity == Severity::Error;
  }

  Translated result = {
      .error = TranslateError{"it cannot be translated safely; see 'check'"}};
  if (!symbol && !wouldHang(*file))
    result = translateFile(workspace, *file);
  else if (std::optional<Extent> extent =
               symbol ? functionExtent(*file, *symbol) : std::nullopt)
    result = translate(workspace, *file, std::move(extent->query));

  if (result.error && result.error->reason == TranslateError::NoTarget)
    return complain(result.error->message + "; give one with --triple");
  if (result.error) {
    if (!isExplained)
      llvm::WithColor::error(llvm::errs(), file->name)
          << result.error->message << '\n';
    return kInputHasErrors;
  }
  for (const std::string &note : result.notes)
    llvm::WithColor::note(llvm::errs(), file->name) << note << '\n';
  if (llvm::Error error = writeFile(outputPath, result.listing.text))
    return complain("cannot write " + llvm::toString(std::move(error)));
  return kDone;
}

} // namespace llvmlsp
