#include "Cli/Commands.h"
#include "Cli/ModuleInput.h"
#include "Document/Parts.h"
#include "Editing/Navigation/ControlFlow.h"
#include "Platform/Files.h"

namespace llvmlsp {

namespace cl = llvm::cl;

cl::SubCommand translateCommand("translate",
                                "Print an MLIR file as LLVM IR or assembly");

namespace {

enum class Emit : uint8_t { Llvm, Assembly, Dot, Mlir };

ModuleOptions options(translateCommand,
                      "Run LLVM's pipeline of this level first",
                      "Print only this function or global");
cl::opt<std::string> outputPath("o", cl::init("-"), cl::value_desc("OUT"),
                                cl::desc("Write here instead of to stdout"),
                                cl::sub(translateCommand),
                                cl::cat(optionCategory()));
cl::opt<Emit>
    emit("emit", cl::desc("What to print"), cl::init(Emit::Llvm),
         cl::values(clEnumValN(Emit::Llvm, "llvm", "LLVM IR (the default)"),
                    clEnumValN(Emit::Assembly, "asm", "the target's assembly"),
                    clEnumValN(Emit::Dot, "dot",
                               "each function's control flow, for Graphviz"),
                    clEnumValN(Emit::Mlir, "mlir",
                               "the module, or a log's dump, as MLIR")),
         cl::sub(translateCommand), cl::cat(optionCategory()));

ExitStatus drawGraphs(ModuleInput &input) {
  if (options.level.getNumOccurrences())
    return complain(
        "--emit=dot draws the MLIR as it is written, so it takes no -O");
  input.check();
  std::vector<Diagnostic> diagnostics = input.file.diagnostics();
  std::string dot;
  for (const Node *node = input.file.document().firstNode(); node;
       node = node->next())
    if (std::optional<ControlFlow> graph = !input.symbol || node == input.symbol
                                               ? controlFlowOf(*node)
                                               : std::nullopt)
      dot += toDot(*graph, diagnostics);
  return dot.empty() ? complain("there is no function with a body to draw")
                     : writeOutput(outputPath, dot);
}

/// A function comes with the aliases and declarations that it needs.
ExitStatus printMlir(ModuleInput &input) {
  if (options.level.getNumOccurrences())
    return complain(
        "--emit=mlir prints the MLIR as it is written, so it takes no -O");
  const Document &document = input.file.document();
  if (document.isTooLarge())
    return input.report(ModuleInput::unsafe());
  std::string text;
  if (!input.symbol)
    text = document.hasParts()
               ? document.text()
               : document.text(document.withoutForeign({0, document.size()}));
  else if (std::optional<MappedSlice> part = input.file.sliceOf(*input.symbol))
    text = std::move(part->slice.text);
  else
    return input.report(ModuleInput::unsafe());
  // Blank lines stand for the part of a log that is before the dump.
  return writeOutput(outputPath, StringRef(text).ltrim('\n'));
}

Translated translateScope(ModuleInput &input,
                          std::optional<TranslationScope> scope,
                          const Output &output) {
  if (!scope)
    return {.status = ModuleInput::unsafe()};
  scope->query.mayReadFiles = output.isAssembly;
  return input.ask(*scope, scope->complete(input.file, output));
}

/// If there are several parts, each keeps its header, so that `split-file` can
/// divide the output too.
Translated translateParts(ModuleInput &input, const Output &output) {
  std::vector<TestPart> parts = partsWithCode(input.file.document());
  Translated joined;
  for (const TestPart &part : parts) {
    Translated each =
        translateScope(input, wholePart(input.file, part.range), output);
    if (each.status.error)
      return each;
    if (parts.size() > 1 && !part.name.empty())
      joined.listing.text += "//--- " + part.name + "\n";
    joined.listing.text += each.listing.text;
    llvm::append_range(joined.status.notes, each.status.notes);
    llvm::append_range(joined.status.omissions, each.status.omissions);
    llvm::append_range(joined.status.overruled, each.status.overruled);
  }
  return joined;
}

Translated translate(ModuleInput &input, const Output &output) {
  if (input.symbol) {
    // The check tells which items must stay out of a function's slice.
    input.check();
    return translateScope(input, functionScope(input.file, *input.symbol),
                          output);
  }
  if (input.file.document().hasParts())
    return translateParts(input, output);
  if (std::optional<Translated> ready = input.translationOfFirstPass())
    return std::move(*ready);
  return translateScope(input, wholeFile(input.file), output);
}

} // namespace

ExitStatus runTranslate(Workspace &workspace) {
  Output output = {emit == Emit::Assembly};
  if (options.level.getNumOccurrences())
    output.optLevel = options.level.getValue();
  bool wantsAll = emit != Emit::Dot && emit != Emit::Mlir &&
                  !options.function.getNumOccurrences();
  llvm::Expected<ModuleInput> input = ModuleInput::open(
      workspace, options, wantsAll ? std::optional(output) : std::nullopt);
  if (!input)
    return complain(llvm::toString(input.takeError()));
  if (emit == Emit::Dot)
    return drawGraphs(*input);
  if (emit == Emit::Mlir)
    return printMlir(*input);

  Translated translated = translate(*input, output);
  ExitStatus result = input->report(std::move(translated.status));
  return result == kDone ? writeOutput(outputPath, translated.listing.text)
                         : result;
}

} // namespace llvmlsp
