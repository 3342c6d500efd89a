#include "Translate/ToolPasses.h"

#include "Lit/PassPipeline.h"
#include "Lit/Reproducer.h"
#include "Messages/Bytecode.h"
#include "Translate/ProjectTool.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

namespace llvmlsp {
namespace {

/// What a tool's `--help` says. It lists the passes under two headings, each
/// with its own options below it.
class PassList {
public:
  explicit PassList(StringRef help) {
    std::optional<size_t> headingIndent, passIndent;
    while (!help.empty()) {
      StringRef line;
      std::tie(line, help) = help.split('\n');
      size_t indent = line.find_first_not_of(' ');
      line = line.trim();
      if (line == "Passes:" || line == "Pass Pipelines:")
        headingIndent = indent;
      else if (headingIndent && indent <= *headingIndent &&
               !line.starts_with("="))
        headingIndent.reset();
      else if (!headingIndent || !line.starts_with("-"))
        continue;
      else if (indent == passIndent.emplace(passIndent.value_or(indent)))
        passes.insert(line.ltrim('-').split(' ').first);
      else
        addOption(line.ltrim('-'), help.ltrim().starts_with("="));
    }
  }

  bool has(StringRef pass) const { return passes.contains(pass); }

  bool mayTakeText(StringRef option) const {
    return textOptions.contains(option) || !plainOptions.contains(option);
  }

private:
  void addOption(StringRef line, bool hasChoices) {
    StringRef name = line.take_front(line.find_first_of("= "));
    StringRef type = line.substr(name.size()).ltrim(" =");
    bool isPlain =
        hasChoices || !type.consume_front("<") ||
        llvm::is_contained({"int", "uint", "long", "ulong", "number"},
                           type.split('>').first);
    (isPlain ? plainOptions : textOptions).insert(name);
  }

  llvm::StringSet<> passes;
  /// A plain option is a flag, a number or a choice.
  llvm::StringSet<> plainOptions, textOptions;
};

/// Some passes take a file to write, or a library to load, as an option.
/// Returns the first of `options` that may be such, or an empty text.
StringRef optionThatMayNameFile(StringRef options,
                                function_ref<bool(StringRef)> mayTakeText) {
  static const llvm::Regex suspect("file|path|dir|lib|output|dump|toolkit|opts|"
                                   "plugin|reproducer|log-|^[lo]$");
  SmallVector<StringRef> words;
  llvm::SplitString(options, words, " \t{}(),\"'");
  for (StringRef word : words) {
    // That pass makes up a file's name if it is given none.
    if (word.find_first_of("/%") != StringRef::npos ||
        word.starts_with("snapshot-op-locations"))
      return word;
    // A value may itself be a pass with options, or a list of them.
    for (StringRef key : llvm::split(word.rsplit('=').first, '='))
      if (word.contains('=') && suspect.match(key) && mayTakeText(key))
        return word;
  }
  return "";
}

/// Whether an option of `mlir-opt` bears only on how it reads, checks or
/// prints.
bool leavesIrAlone(StringRef name) {
  static const llvm::Regex pattern(
      "^(o|split-input-file|output-split-marker|allow-unregistered-dialect|"
      "verify-(diagnostics|each|roundtrip)|emit-bytecode|debug(-only)?|"
      "mlir-(print|elide|pretty|timing|pass-statistics|disable-threading|"
      "use-nameloc).*)$");
  return name.empty() || pattern.match(name);
}

llvm::Error cannotFollow(const Twine &fault) {
  return llvm::createStringError(
      fault + "; name the passes with 'passPipeline' or --pass-pipeline");
}

llvm::Error addCall(ArrayRef<std::string> words, const PassList &list,
                    ToolPasses &result) {
  std::vector<std::string> options;
  while (!words.empty()) {
    StringRef word = words.consume_front();
    auto [name, value] = word.ltrim('-').split('=');
    if (!word.starts_with("-") || leavesIrAlone(name))
      continue;
    bool isPipeline = name == "pass-pipeline" || name == "p";
    if (isPipeline && !word.contains('=') && !words.empty())
      value = words.consume_front();
    StringRef risky = optionThatMayNameFile(
        value, [&](StringRef key) { return list.mayTakeText(key); });
    if (isPipeline && !risky.empty())
      return cannotFollow("cannot follow the RUN line: '" + risky +
                          "' may name a file");
    if (isPipeline)
      options.push_back("--pass-pipeline=" + value.str());
    else if (list.has(name) && risky.empty())
      options.push_back(
          ("--" + name + (value.empty() ? "" : "=") + value).str());
    else
      result.leftOut.push_back(word.str());
  }
  if (!options.empty())
    result.calls.push_back(std::move(options));
  return llvm::Error::success();
}

} // namespace

llvm::Error refuseOptionsThatNameFiles(StringRef tool,
                                       ArrayRef<std::string> options) {
  // Few options need the tool's help, which takes as long as the test.
  std::optional<PassList> list;
  auto mayTakeText = [&](StringRef key) {
    if (!list)
      list.emplace(askToRun({tool.str(), {"--help"}}).out);
    return list->mayTakeText(key);
  };
  for (StringRef word : options) {
    if (word.ltrim('-').starts_with("split-input-file") ||
        word.ltrim('-').starts_with("output-split-marker"))
      continue;
    // A word that is no option is a file, or the value of the option before it.
    StringRef risky = word.starts_with("-")
                          ? optionThatMayNameFile(word.ltrim('-'), mayTakeText)
                          : word;
    if (!risky.empty())
      return llvm::createStringError(
          "'" + risky +
          "' may name a file, which the project's tool is not given");
  }
  return llvm::Error::success();
}

llvm::Error refusePipelinesThatNameFiles(StringRef tool, StringRef input) {
  if (!input.contains(kReproducerKey))
    return llvm::Error::success();
  if (isMlirBytecode(input))
    return llvm::createStringError(
        "the pipeline of a reproducer in bytecode may name a file, which the "
        "project's tool is not given");
  std::vector<std::string> options;
  for (const std::string &stored : storedPipelines(input)) {
    // MLIR prints every option, even one that has no value.
    std::optional<PassPipeline> pipeline = PassPipeline::parse(stored);
    if (pipeline)
      for (PassPipeline::Pass &pass : pipeline->passes)
        llvm::erase_if(pass.options, [](StringRef option) {
          return option.find('=') == option.size() - 1;
        });
    options.push_back("--pass-pipeline=" +
                      (pipeline ? pipeline->print() : stored));
  }
  return refuseOptionsThatNameFiles(tool, options);
}

llvm::Expected<ToolPasses> toolPassesFor(const Settings &settings) {
  ToolPasses result;
  if (StringRef pipeline = StringRef(settings.passPipeline).trim();
      !pipeline.empty()) {
    result.calls.push_back(
        {pipeline.starts_with("builtin.module(")
             ? "--pass-pipeline=" + pipeline.str()
             : "--pass-pipeline=builtin.module(" + pipeline.str() + ")"});
    return result;
  }
  if (!settings.toolCalls.fault.empty())
    return cannotFollow(settings.toolCalls.fault);
  if (settings.toolCalls.arguments.empty())
    return result;

  llvm::Expected<ProgramResult> help = runTool(settings.tool, {"--help"}, "");
  if (!help)
    return help.takeError();
  PassList list(help->out);
  for (const std::vector<std::string> &words : settings.toolCalls.arguments)
    if (llvm::Error error = addCall(words, list, result))
      return error;
  return result;
}

} // namespace llvmlsp
