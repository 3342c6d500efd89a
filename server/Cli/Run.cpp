#include "Arrays/Npy.h"
#include "Base/Printable.h"
#include "Behaviour/LaunchText.h"
#include "Cli/Commands.h"
#include "Cli/ModuleInput.h"
#include "Cli/RunFlags.h"
#include "Cli/RunText.h"
#include "Cli/TextFormat.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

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
cl::opt<bool> countsAccesses("count-accesses",
                             cl::desc("Remark on a kernel's bank conflicts, "
                                      "and on accesses that are not coalesced"),
                             cl::sub(runCommand), cl::cat(optionCategory()));
cl::opt<FormatName> formatName(
    "format", cl::desc("How to print it"), cl::init(FormatName::Text),
    cl::values(clEnumValN(FormatName::Text, "text",
                          "for a person (the default)"),
               clEnumValN(FormatName::Json, "json", "one JSON object")),
    cl::sub(runCommand), cl::cat(optionCategory()));

void printOutput(llvm::raw_ostream &out, const RunOutput &output) {
  const Array &contents = output.contents;
  out << output.name << ": " << contents.typeText() << " =";
  if (contents.shape.size() < 2)
    out << ' ' << contents.text() << '\n';
  else
    out << "\n  " << contents.text(/*indent=*/2) << '\n';
}

/// Stdout has only what the program prints, so that FileCheck can read it.
void printText(const FilePart &file, const RunReport &report) {
  llvm::outs() << report.standardOutput;
  llvm::outs().flush();
  llvm::raw_ostream &out = llvm::errs();
  out << report.standardError;
  StringRef lastShown =
      report.standardError.empty() && llvm::outs().is_displayed()
          ? report.standardOutput
          : report.standardError;
  if (!lastShown.empty() && !lastShown.ends_with("\n"))
    out << '\n';

  for (const std::string &note : report.status.notes)
    llvm::WithColor::note(out, printable(file.name)) << printable(note) << '\n';
  for (auto [index, input] : llvm::enumerate(report.inputs))
    if (input.isMadeUp && !input.text.empty())
      out << "argument " << index << " is made up: " << printable(input.text)
          << '\n';
  if (report.launch)
    out << "launched " << describeLaunch(*report.launch) << '\n';
  for (const Diagnostic &remark : remarksOf(report))
    printDiagnostic(out, file, remark);
  printFindings(out, file, report);
  for (const RunOutput &output : report.outputs)
    if (output.isChanged)
      printOutput(out, output);
  std::string ending = std::array<std::string, 5>{
      "returned", "exited with status " + std::to_string(report.exitStatus),
      "stopped at a fault", "stopped at something unsupported",
      "stopped at a limit"}[report.ending];
  out << llvm::formatv("@{0} {1} after {2:N} step{3}\n",
                       printable(report.function), ending, report.steps,
                       report.steps == 1 ? "" : "s");
}

void printJson(json::Object all) {
  llvm::outs() << llvm::formatv("{0:2}\n", json::Value(std::move(all)));
}

/// Says why nothing has run: the file has errors, or else it cannot be lowered
/// or called as asked.
ExitStatus explainFailure(Workspace &workspace, const ModuleInput &input,
                          const RunReport &report) {
  std::vector<Diagnostic> errors;
  if (!isRefused(report)) {
    input.file.checkAsWhole(File::Timing::AtOnce);
    workspace.runUntil([&] { return input.file.isComplete(); });
    errors = input.file.diagnosticsWithFixes();
    std::erase_if(errors, [](const Diagnostic &diagnostic) {
      return diagnostic.severity != Severity::Error;
    });
  }
  if (formatName == FormatName::Json) {
    json::Object all = runToJSON(input.part(), report);
    all["diagnostics"] = diagnosticsToJSON(input.part(), errors);
    printJson(std::move(all));
  } else {
    for (const Diagnostic &error : errors)
      printDiagnostic(llvm::errs(), input.part(), error);
  }
  // Another error, such as a rule's, would not have kept it from running.
  const TranslateError &error = *report.status.error;
  if (llvm::any_of(errors, [&](const Diagnostic &each) {
        return each.finding.code == Code::Syntax ||
               each.finding.message == error.message;
      }))
    return kInputHasErrors;
  complain(error.message);
  if (error.range)
    printRemark(llvm::errs(), input.part(), *error.range, "note", "it is here");
  return errors.empty() ? kCannotRun : kInputHasErrors;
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

  how->launch.countsAccesses = countsAccesses;
  Node *function = findFunctionToRun(input->file.document(), how->function);
  RunReport report = awaitRun(workspace, [&](auto done, StepCounter steps) {
    return startRun(workspace.engine, input->file,
                    function ? function->offset() : 0, std::move(*how),
                    valueIfGiven(options.level), std::move(done),
                    std::move(steps));
  });
  if (report.status.error)
    return explainFailure(workspace, *input, report);
  if (formatName == FormatName::Text)
    printText(input->part(), report);
  else
    printJson(runToJSON(input->part(), report));
  ExitStatus status = endsWell(report)                    ? kDone
                      : report.ending == RunReport::Fault ? kInputHasErrors
                                                          : kCannotRun;
  if (saveFolder.empty())
    return status;
  if (report.outputs.empty()) {
    llvm::WithColor::note(llvm::errs(), "mlir-llvm-lsp")
        << "nothing is saved, since the run has left no buffer or result\n";
    return status;
  }
  return std::max(status, save(report.outputs));
}

} // namespace llvmlsp
