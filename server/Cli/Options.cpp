#include "Cli/Options.h"

#include "Base/Spelling.h"
#include "Workspace/Workspace.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"

namespace llvmlsp {

namespace cl = llvm::cl;

cl::OptionCategory &optionCategory() {
  static cl::OptionCategory category("mlir-llvm-lsp options");
  return category;
}

namespace {

struct CodeParser : cl::parser<std::string> {
  using cl::parser<std::string>::parser;

  // `cl` finds this by its name.
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  bool parse(cl::Option &option, StringRef, StringRef text,
             std::string &value) {
    value = text;
    if (parseCode(text))
      return false;
    std::optional<StringRef> meant = nearestName(text, codeSpellings());
    return option.error(
        "there is no rule '" + text + "'" +
        (meant ? "; did you mean '" + meant->str() + "'?" : ""));
  }
};

struct SharedOption : cl::opt<std::string> {
  SharedOption(StringRef name, StringRef value, StringRef description)
      : cl::opt<std::string>(name, cl::value_desc(value), cl::desc(description),
                             cl::cat(optionCategory()),
                             cl::sub(cl::SubCommand::getAll())) {}
};

SharedOption triple("triple", "TRIPLE", "The target of modules that name none");
SharedOption cpu("cpu", "CPU", "The CPU of code that names none");
SharedOption features("features", "+A,-B",
                      "The features of code that names none");
SharedOption passPipeline("pass-pipeline", "PIPELINE",
                          "How to lower other dialects before translating");
cl::opt<bool>
    forcesTarget("force-target",
                 cl::desc("Have the given target replace the code's own"),
                 cl::cat(optionCategory()), cl::sub(cl::SubCommand::getAll()));
SharedOption
    relocationModel("relocation-model", "static|pic",
                    "How assembly reaches symbols; a shared library needs pic");
SharedOption ptxas("ptxas", "PROGRAM",
                   "Have NVIDIA's assembler judge inline PTX");
cl::list<std::string>
    link("link", cl::value_desc("FILE.bc"),
         cl::desc("Take undefined symbols from this when translating"),
         cl::cat(optionCategory()), cl::sub(cl::SubCommand::getAll()));
cl::opt<bool> allowsTools(
    "allow-tools",
    cl::desc("Trust project files to name programs, and any file to link"),
    cl::cat(optionCategory()), cl::sub(cl::SubCommand::getAll()));
cl::list<std::string, bool, CodeParser>
    disabled("disable", cl::value_desc("CODE"),
             cl::desc("Do not report this rule"), cl::CommaSeparated,
             cl::cat(optionCategory()), cl::sub(cl::SubCommand::getAll()));

} // namespace

bool parseOptions(int argc, char **argv) {
  cl::SetVersionPrinter([](llvm::raw_ostream &out) {
    out << "mlir-llvm-lsp " MLIR_LLVM_LSP_VERSION " (LLVM " LLVM_VERSION_STRING
           ")\n";
  });
  constexpr StringRef kGeneric[] = {
      "h",       "help", "help-hidden", "help-list", "help-list-hidden",
      "version", "color"};
  for (cl::SubCommand *command : cl::getRegisteredSubcommands()) {
    cl::HideUnrelatedOptions(optionCategory(), *command);
    auto &options = cl::getRegisteredOptions(*command);
    for (auto entry = options.begin(); entry != options.end(); ++entry)
      if (!llvm::is_contained(entry->second->Categories, &optionCategory()) &&
          !llvm::is_contained(kGeneric, entry->first))
        options.erase(entry);
  }
  return cl::ParseCommandLineOptions(
      argc, argv,
      "Checks LLVM-dialect MLIR and shows its LLVM IR.\n"
      "Without a subcommand, it is a language server on stdin and stdout.\n",
      &llvm::errs());
}

bool configureFromOptions(Workspace &workspace) {
  std::vector<Code> codes;
  for (const std::string &spelling : disabled)
    if (std::optional<Code> code = parseCode(spelling))
      codes.push_back(*code);
  for (const std::string &path : link)
    if (!llvm::sys::fs::is_regular_file(path)) {
      complain("--link: there is no file '" + path + "'");
      return false;
    }
  Settings settings = {triple, cpu, features, passPipeline, link};
  settings.ptxas = ptxas;
  settings.forcesTarget = forcesTarget;
  settings.relocationModel = relocationModel;
  if (!isRelocationModel(relocationModel)) {
    complain("--relocation-model takes 'static' or 'pic'");
    return false;
  }
  workspace.projects.commandLine = settings;
  workspace.projects.trusts = [](StringRef) { return allowsTools.getValue(); };
  workspace.configure({settings, std::move(codes)});
  if (triple.empty() && cpu.empty() && features.empty())
    return true;

  auto outcome = workspace.await(SettingsQuery{settings});
  if (const auto *death = std::get_if<Death>(&outcome))
    outcome = std::vector<SettingFault>{{"triple", describe(*death)}};
  const auto &faults = std::get<std::vector<SettingFault>>(outcome);
  for (const SettingFault &fault : faults)
    complain("--" + fault.setting + ": " + fault.message);
  return faults.empty();
}

} // namespace llvmlsp
