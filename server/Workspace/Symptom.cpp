#include "Workspace/Symptom.h"

#include "Base/Limits.h"
#include "Base/Printable.h"
#include "Platform/Files.h"
#include "Platform/Programs.h"
#include "Workspace/Configuration.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Program.h"

namespace llvmlsp {

namespace {

/// Quotes `word` so that it is one word for lit's shell.
std::string quoted(StringRef word) {
  bool isPlain = llvm::all_of(word, [](char c) {
    return llvm::isAlnum(c) || StringRef("+,-./=_").contains(c);
  });
  std::string result;
  for (char c : word)
    result += c == '%'    ? "%%"
              : c == '\'' ? "'\"'\"'"
                          : std::string(1, c == '\n' ? ' ' : c);
  return isPlain ? result : "'" + result + "'";
}

std::string optionsFor(const Settings &settings) {
  Configuration configuration = {settings};
  std::string options;
  for (const SettingRow &row : settingTable())
    if (!row.isOnlyOfProjects())
      for (const std::string &word : configuration.get(row))
        options +=
            " " + quoted("--" + row.option.str() +
                         (row.kind == SettingKind::Flag ? "" : "=" + word));
  return options + (settings.tool.empty() ? "" : " --allow-tools");
}

std::string headerOfRun(const Symptom &symptom, const Settings &settings) {
  auto commandLine = [](ArrayRef<std::string> words) {
    std::string line;
    for (const std::string &word : words)
      line += " " + quoted(StringRef(word));
    return line;
  };
  std::string options = commandLine(symptom.runWords) + optionsFor(settings),
              code = ("[" + spellingOf(symptom.signature.code) + "]").str();
  if (symptom.kind == Symptom::Faults)
    return "// RUN: not mlir-llvm-lsp run" + options +
           " %s 2>&1 | FileCheck %s\n// CHECK: " + code + "\n";
  return "// RUN:" + commandLine(symptom.command) +
         " %s > %t\n// RUN: not mlir-llvm-lsp diff --run" + options +
         " %s %t | FileCheck %s\n// CHECK: The runs differ\n" +
         (symptom.isFault ? "// CHECK: " + code + "\n" : "");
}

/// Prefers the tool of our own version, if there are several.
llvm::ErrorOr<std::string> findTool(StringRef name) {
  llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(
      (name + "-" + Twine(LLVM_VERSION_MAJOR)).str());
  return path ? path : llvm::sys::findProgramByName(name);
}

} // namespace

FindingSignature FindingSignature::of(Code code, StringRef message) {
  FindingSignature signature = {code, message.str()};
  std::erase_if(signature.message, llvm::isDigit);
  return signature;
}

std::optional<Symptom> Symptom::ofReproducer(const TestResult &result) {
  if (result.lines.empty() || result.lines.front().failures.empty())
    return std::nullopt;
  const RunLineResult &line = result.lines.front();
  const Finding &failure = line.failures.front();
  // The failure of a pass stands on its name, within the pipeline.
  if (failure.range == line.range || !line.range.contains(failure.range))
    return std::nullopt;
  return Symptom{.kind = PassFails,
                 .signature =
                     FindingSignature::of(failure.code, failure.message),
                 .failure = failure.message};
}

bool Symptom::isCrash() const {
  return kind == Untranslatable ||
         ((kind == Found || kind == FoundInWhole) &&
          (signature.code == Code::ToolchainCrash ||
           StringRef(signature.message).contains(" crashes ")));
}

bool Symptom::isFaultOf(const RunReport &report) const {
  return !report.status.error && report.ending == RunReport::Fault &&
         FindingSignature::of(report.findings.front().code,
                              report.findings.front().message) == signature;
}

std::string whyNoPassFails(const TestResult &result) {
  for (const RunLineResult &line : result.lines)
    if (line.verdict != RunLineResult::Passed)
      return line.failures.empty() ? line.reason
                                   : line.failures.front().message;
  return "no pass fails";
}

std::string testHeader(const Symptom &symptom, const Settings &settings,
                       bool hasErrors) {
  // Without a RUN line, it is still a reproducer.
  if (symptom.kind == Symptom::PassFails)
    return "// With --run-reproducer, " + printable(symptom.failure) + "\n";
  if (symptom.kind == Symptom::Tested)
    return "// RUN: " + quoted(symptom.program) + " %s\n";
  if (symptom.kind == Symptom::Faults || symptom.kind == Symptom::Differs)
    return headerOfRun(symptom, settings);
  if (symptom.kind == Symptom::Untranslatable)
    return "// RUN: not mlir-llvm-lsp translate -O" +
           std::to_string(*symptom.output.optLevel) +
           (symptom.output.isAssembly ? " --emit=asm" : "") +
           optionsFor(settings) +
           " %s 2>&1 | FileCheck %s\n// CHECK: error: "
           "{{.*(crashes|refuses)}}\n";
  // The text format leaves hints out.
  bool isHint = severityOf(symptom.signature.code) == Severity::Hint;
  return ("// RUN: " + Twine(hasErrors ? "not " : "") + "mlir-llvm-lsp check" +
          (isHint ? " --format=json" : "") + optionsFor(settings) +
          " %s | FileCheck %s\n// CHECK: " + (isHint ? "\"" : "[") +
          spellingOf(symptom.signature.code) + (isHint ? "\"\n" : "]\n"))
      .str();
}

std::string askUpstream(StringRef text, const Symptom &symptom,
                        const Settings &settings) {
  ScratchFile input, ir, output;
  for (auto [file, extension] :
       {std::pair(&input, "mlir"), {&ir, "ll"}, {&output, "out"}})
    if (llvm::Error error = file->create(extension))
      return "Upstream's tools were not tried: " +
             llvm::toString(std::move(error)) + ".";
  if (llvm::Error error = writeFile(input.path, text))
    return "Upstream's tools were not tried: " +
           llvm::toString(std::move(error)) + ".";

  struct Stage {
    std::vector<std::string> words;
    StringRef from, to;
  };
  std::vector<Stage> stages = {
      {{"mlir-opt", "--allow-unregistered-dialect"}, input.path, output.path},
      {{"mlir-translate", "--mlir-to-llvmir"}, input.path, ir.path}};
  auto addLlvm = [&](std::vector<std::string> words, StringRef to) {
    for (const auto &[option, value] : {std::pair("-mtriple=", settings.triple),
                                        {"-mcpu=", settings.cpu},
                                        {"-mattr=", settings.features}})
      if (!value.empty())
        words.push_back(option + value);
    stages.push_back({std::move(words), ir.path, to});
  };
  if (symptom.output.optLevel)
    addLlvm({"opt", "-S", "-O" + std::to_string(*symptom.output.optLevel)},
            ir.path);
  addLlvm({"llc"}, output.path);

  for (const auto &[words, from, to] : stages) {
    llvm::ErrorOr<std::string> path = findTool(words.front());
    if (!path)
      return "Whether upstream's tools crash too is not known, since " +
             words.front() + " is not on PATH.";
    Command command = {.program = *path,
                       .arguments = {words.begin() + 1, words.end()},
                       .milliseconds = limits::kSliceSeconds * 1000};
    llvm::append_values(command.arguments, "--disable-symbolication",
                        from.str(), "-o", to.str());
    ProgramResult result = runProgram(command, isInterrupted);
    std::string tool = "Upstream's '" + llvm::join(words, " ") + "'";
    if (result.ending == ProgramResult::NotStarted)
      return tool + " " + result.failure + ".";
    if (result.ending == ProgramResult::Failed)
      return tool + " does not crash on this, but refuses it.";
    if (result.ending != ProgramResult::Succeeded)
      return tool +
             (result.ending == ProgramResult::Crashed ? " crashes" : " hangs") +
             " on this too, so it can be reported to LLVM.";
  }
  return "Upstream's tools do not crash on this.";
}

} // namespace llvmlsp
