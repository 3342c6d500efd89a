#include "Base/Printable.h"
#include "Cli/Commands.h"
#include "Cli/ModuleInput.h"
#include "Cli/TextFormat.h"
#include "Editing/Navigation/SourceText.h"
#include "Log/Explained.h"

#include "llvm/Support/Regex.h"

namespace llvmlsp {

namespace cl = llvm::cl;

cl::SubCommand
    explainCommand("explain",
                   "Say what LLVM's optimiser and backend did, and why");

namespace {

enum class FormatName : uint8_t { Text, Json };

ModuleOptions options(explainCommand,
                      "The level of LLVM's pipeline; by default 2",
                      "Explain only this function");
cl::opt<FormatName> formatName(
    "format", cl::desc("How to print it"), cl::init(FormatName::Text),
    cl::values(clEnumValN(FormatName::Text, "text",
                          "as clang does (the default)"),
               clEnumValN(FormatName::Json, "json", "one JSON object")),
    cl::sub(explainCommand), cl::cat(optionCategory()));
cl::opt<std::string>
    passes("pass", cl::value_desc("REGEX"),
           cl::desc("Print every remark of the passes that match"),
           cl::sub(explainCommand), cl::cat(optionCategory()));

void printText(const FilePart &file, const Explanation &all) {
  for (const Remark &remark : all.remarks) {
    printRemark(llvm::outs(), file, remark.range, remark.kindName(),
                remark.message + " [" + remark.pass + "]");
    if (remark.related)
      printRemark(llvm::outs(), file, *remark.related, "note",
                  "because of this");
  }
  for (const Resources &function : all.functions) {
    llvm::outs() << '@' << printable(function.name);
    if (std::optional<std::string> origin = originOf(function, file.document))
      llvm::outs() << " (from @" << printable(*origin) << ", line "
                   << lineColumnOf(file, function.range.begin).line << ')';
    llvm::outs() << ": " << summaryOf(function) << '\n';
  }
}

void printJson(const FilePart &file, const Explanation &all) {
  llvm::json::OStream out(llvm::outs(), /*IndentSize=*/2);
  LocationReader locations(file.document);
  out.object([&] {
    out.attributeArray("remarks", [&] {
      for (const Remark &remark : all.remarks)
        out.object([&] {
          out.attribute("range", rangeToJSON(file, remark.range));
          out.attribute("kind", remark.kindName());
          out.attribute("pass", remark.pass);
          out.attribute("message", jsonText(remark.message));
          out.attribute("function", jsonText(remark.function));
          out.attribute("source",
                        sourceToJSON(locations.sourceAt(remark.range.begin)));
          if (remark.related)
            out.attribute("related", rangeToJSON(file, *remark.related));
        });
    });
    out.attributeArray("functions", [&] {
      for (const Resources &function : all.functions)
        out.object([&] { writeResources(out, function, file.document); });
    });
  });
  llvm::outs() << '\n';
}

ExitStatus explainModuleAt(ModuleInput &input, Offset offset,
                           Explanation &all) {
  TranslationScope scope = moduleAt(input.file, offset);
  ExplainQuery query = {
      scope.completeWithSources(input.file, {.optLevel = options.levelOr(2)}),
      passes};
  if (input.symbol)
    query.source.symbol = input.symbol->item.symbolName();
  Explanation own = input.ask(scope, query);
  // Each nested module has its own turn.
  own.status.omissions.clear();
  llvm::StringSet<> wanted;
  for (Resources &function : own.functions) {
    function.range = scope.place(function.range);
    if (input.symbol && !input.symbol->range().contains(function.range))
      continue;
    wanted.insert(function.name);
    all.functions.push_back(std::move(function));
  }
  for (Remark &remark : own.remarks) {
    remark.range = scope.place(remark.range);
    if (remark.related)
      remark.related = scope.place(*remark.related);
    if (!input.symbol || wanted.contains(remark.function) ||
        input.symbol->range().contains(remark.range))
      all.remarks.push_back(std::move(remark));
  }
  return input.report(std::move(own.status));
}

} // namespace

ExitStatus runExplain(Workspace &workspace) {
  if (std::string fault;
      passes.getNumOccurrences() && !llvm::Regex(passes).isValid(fault))
    return complain("--pass is not a regular expression: " + fault);
  llvm::Expected<ModuleInput> input = ModuleInput::open(workspace, options);
  if (!input)
    return complain(llvm::toString(input.takeError()));
  const Document &document = input->file.document();
  if (document.isTooLarge())
    return input->report(ModuleInput::unsafe());

  std::vector<ModuleExtent> parts =
      input->symbol ? std::vector<ModuleExtent>{{{}, input->symbol->offset()}}
                    : modulesIn(document, {0, document.size()});
  Explanation all;
  for (const ModuleExtent &part : parts)
    if (ExitStatus status = explainModuleAt(*input, part.offset, all);
        status != kDone)
      return status;
  (formatName == FormatName::Text ? printText : printJson)(input->part(), all);
  return kDone;
}

} // namespace llvmlsp
