#include "Arrays/Npy.h"
#include "Base/Printable.h"
#include "Cli/Commands.h"
#include "Cli/ModuleInput.h"
#include "Cli/RunFlags.h"
#include "Cli/TextFormat.h"
#include "Workspace/Running.h"

#include "llvm/Support/FileSystem.h"

namespace llvmlsp {

namespace cl = llvm::cl;
namespace json = llvm::json;

cl::SubCommand
    runCommand("run",
               "Run a function, and stop at the first undefined behaviour");

namespace {

enum class FormatName : uint8_t { Text, Json };

ModuleOptions
    options(runCommand, "Run the IR that LLVM's pipeline makes at this level",
            "The function to run; by default main, or the only public one");
RunFlags flags(runCommand);
cl::opt<std::string>
    saveFolder("save", cl::value_desc("DIR"),
               cl::desc("Write each buffer afterwards as argN.npy, and each "
                        "result as resultN.npy"),
               cl::sub(runCommand), cl::cat(optionCategory()));
cl::opt<FormatName> formatName(
    "format", cl::desc("How to print it"), cl::init(FormatName::Text),
    cl::values(clEnumValN(FormatName::Text, "text",
                          "for a person (the default)"),
               clEnumValN(FormatName::Json, "json", "one JSON object")),
    cl::sub(runCommand), cl::cat(optionCategory()));

void printText(const FilePart &file, const RunReport &report) {
  llvm::outs() << report.standardOutput;
  llvm::outs().flush();
  llvm::raw_ostream &out = llvm::errs();
  out << report.standardError;
  for (const Diagnostic &diagnostic : diagnosticsOf(report))
    printDiagnostic(out, file, diagnostic);
  for (auto [index, input] : llvm::enumerate(report.inputs))
    if (input.isMadeUp && !input.text.empty())
      out << "argument " << index << " is made up: " << printable(input.text)
          << '\n';
  for (const RunOutput &output : report.outputs)
    if (output.isChanged)
      out << output.name << ": " << output.contents.typeText() << " = "
          << output.contents.text() << '\n';
  out << '@' << printable(report.function) << ' ' << report.endingName()
      << " after " << report.steps << " steps\n";
}

void printJson(const FilePart &file, const RunReport &report) {
  json::Array results;
  for (const std::string &result : report.results)
    results.push_back(result);
  json::Object all{
      {"status", report.endingName()},
      {"function", jsonText(report.function)},
      {"results", std::move(results)},
      {"stdout", jsonText(report.standardOutput)},
      {"stderr", jsonText(report.standardError)},
      {"steps", report.steps},
      {"diagnostics", diagnosticsToJSON(file, diagnosticsOf(report))}};
  if (report.ending == RunReport::Exited)
    all["exitStatus"] = report.exitStatus;
  llvm::outs() << llvm::formatv("{0:2}\n", json::Value(std::move(all)));
}

ExitStatus save(ArrayRef<RunOutput> outputs) {
  if (std::error_code error = llvm::sys::fs::create_directories(saveFolder))
    return complain("cannot make '" + saveFolder + "': " + error.message());
  for (const RunOutput &output : outputs) {
    std::string name = (output.argument ? "arg" : "result") +
                       StringRef(output.name).split(' ').second.str();
    if (ExitStatus status = writeOutput(saveFolder + "/" + name + ".npy",
                                        writeNpy(output.contents));
        status != kDone)
      return status;
  }
  return kDone;
}

} // namespace

ExitStatus runRun(Workspace &workspace) {
  llvm::Expected<RunOptions> how = flags.read(options.function);
  llvm::Expected<ModuleInput> input =
      how ? ModuleInput::open(workspace, options) : how.takeError();
  if (!input)
    return complain(llvm::toString(input.takeError()));
  if (input->file.document().isTooLarge())
    return input->report(ModuleInput::unsafe());

  std::optional<RunReport> report;
  Pool::Ticket ticket = startRun(
      workspace.engine, input->file,
      input->symbol ? input->symbol->offset() : 0, std::move(*how),
      options.level.getNumOccurrences() ? std::optional<unsigned>(options.level)
                                        : std::nullopt,
      [&](RunReport own) { report = std::move(own); });
  workspace.runUntil([&] { return report.has_value(); });
  if (report->status.error)
    return input->report(std::move(report->status));
  (formatName == FormatName::Text ? printText : printJson)(input->part(),
                                                           *report);
  ExitStatus status = report->ending == RunReport::Fault  ? kInputHasErrors
                      : report->ending > RunReport::Fault ? kCannotRun
                                                          : kDone;
  return std::max(status, saveFolder.empty() || report->outputs.empty()
                              ? kDone
                              : save(report->outputs));
}

} // namespace llvmlsp
