#include "Base/Printable.h"
#include "Cli/Commands.h"
#include "Cli/DiffRuns.h"
#include "Cli/Input.h"
#include "Cli/RunFlags.h"
#include "Log/DumpJson.h"
#include "Platform/LogDecoding.h"
#include "Platform/LogFiles.h"
#include "Workspace/CostComparison.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

namespace llvmlsp {

namespace cl = llvm::cl;

cl::SubCommand diffCommand("diff", "Compare two modules, or two pass logs");

namespace {

enum class FormatName : uint8_t { Text, Json };

cl::opt<std::string> leftPath(cl::Positional, cl::Required, cl::desc("A"),
                              cl::sub(diffCommand), cl::cat(optionCategory()));
cl::opt<std::string> rightPath(cl::Positional, cl::Required, cl::desc("B"),
                               cl::sub(diffCommand), cl::cat(optionCategory()));
cl::opt<unsigned>
    level("O", cl::Prefix, cl::init(2), cl::value_desc("0..3"),
          cl::desc("The level at which to count instructions, by default 2; "
                   "or with --run, at which to optimise the second"),
          cl::sub(diffCommand), cl::cat(optionCategory()));
cl::opt<FormatName> formatName(
    "format", cl::desc("How to print it"), cl::init(FormatName::Text),
    cl::values(clEnumValN(FormatName::Text, "text",
                          "a unified diff (the default)"),
               clEnumValN(FormatName::Json, "json", "one JSON object")),
    cl::sub(diffCommand), cl::cat(optionCategory()));
cl::opt<bool> runs("run", cl::desc("Run both on the same inputs instead"),
                   cl::sub(diffCommand), cl::cat(optionCategory()));
cl::opt<std::string> function("function", cl::value_desc("NAME"),
                              cl::desc("The function to run"),
                              cl::sub(diffCommand), cl::cat(optionCategory()));
RunFlags flags(diffCommand);

llvm::Error readInput(Workspace &workspace, StringRef path,
                      ComparedInput &input) {
  input.name = inputName(path);
  if (llvm::sys::fs::is_directory(path) || isLogFile(path))
    return openLog(path).moveInto(input.contents);
  llvm::Expected<std::string> bytes = readFile(path);
  auto log = bytes ? logTextIn(path, *bytes) : bytes.takeError();
  if (!log)
    return log.takeError();
  if (*log) {
    input.contents = logOfText(input.name, std::move(**log));
  } else if (!isMlirBytecode(*bytes)) {
    input.contents = std::move(*bytes);
  } else {
    llvm::Expected<File &> file = openInput(workspace, path, std::move(*bytes));
    if (!file)
      return file.takeError();
    input.contents = file->document().text();
    workspace.close(input.name);
  }
  return llvm::Error::success();
}

void printText(Difference &difference, const CostComparison &costs) {
  llvm::raw_ostream &out = llvm::outs();
  if (difference.isSame())
    return;
  if (!difference.title.empty())
    out << printable(difference.title)
        << (difference.endsAlike ? ", but end alike.\n" : ".\n");
  out << "--- " << printable(inputName(leftPath)) << "\n+++ "
      << printable(inputName(rightPath)) << '\n';
  for (Comparison::Row &row : difference.comparison.rows)
    row.text = printable(row.text);
  difference.comparison.print(out);
  if (!costs.changes.empty())
    out << '\n';
  for (const CostChange &change : costs.changes)
    out << printable(change.summary()) << '\n';
}

void printJson(const Difference &difference, const CostComparison &costs) {
  llvm::json::OStream out(llvm::outs(), /*IndentSize=*/2);
  auto orNull = [](StringRef text) {
    return text.empty() ? nullptr : llvm::json::Value(jsonText(text));
  };
  out.object([&] {
    const auto &[left, right] = difference.dumps;
    const std::optional<Dump> &shown = right ? right : left;
    out.attribute("dump", shown ? llvm::json::Value(shown->number) : nullptr);
    out.attribute("pass", orNull(difference.pass));
    out.attribute("title", orNull(difference.title));
    for (auto [key, dump, log] : llvm::zip(std::array{"left", "right"},
                                           difference.dumps, difference.logs))
      if (dump)
        out.attributeObject(key, [&] { writeDump(out, log, *dump); });
      else
        out.attribute(key, nullptr);
    out.attribute("endsAlike", difference.endsAlike);
    difference.comparison.write(out);
    out.attributeArray("functions", [&] {
      for (const CostChange &change : costs.changes)
        out.object([&] { change.write(out); });
    });
  });
  llvm::outs() << '\n';
}

} // namespace

ExitStatus runDiff(Workspace &workspace) {
  if (level > 3)
    return complain("-O takes a level from 0 to 3");
  if (leftPath == "-" && rightPath == "-")
    return complain("only one of the two can be read from stdin");
  if (!runs && (function.getNumOccurrences() || !flags.words().empty()))
    return complain("--function, --arg and the other options of a run go with "
                    "--run");
  std::array<ComparedInput, 2> inputs;
  llvm::Error error = readInput(workspace, leftPath, inputs[0]);
  if (!error)
    error = readInput(workspace, rightPath, inputs[1]);
  if (runs) {
    llvm::Expected<RunOptions> options =
        error ? std::move(error) : flags.read(function);
    if (!options)
      return complain(llvm::toString(options.takeError()));
    return diffRuns(workspace, std::move(inputs),
                    {{leftPath, rightPath},
                     std::move(*options),
                     valueIfGiven(level),
                     formatName == FormatName::Json});
  }
  llvm::Expected<Difference> difference =
      error ? std::move(error) : Difference::of(std::move(inputs));
  if (!difference)
    return complain(llvm::toString(difference.takeError()));

  bool hasEnded = false;
  CostComparison costs(workspace.engine, *difference,
                       {workspace.configurationFor(leftPath),
                        workspace.configurationFor(rightPath)},
                       level, [&] { hasEnded = true; });
  workspace.runUntil([&] { return hasEnded; });
  if (formatName == FormatName::Text)
    printText(*difference, costs);
  else
    printJson(*difference, costs);
  if (!costs.failure.empty()) {
    llvm::outs().flush();
    llvm::WithColor::note(llvm::errs(), "mlir-llvm-lsp")
        << printable(costs.failure) << '\n';
  }
  return difference->isSame() ? kDone : kInputHasErrors;
}

} // namespace llvmlsp
