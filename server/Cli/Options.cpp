#include "Cli/Options.h"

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

/// The option of one row of the table of settings.
class SettingOption {
public:
  explicit SettingOption(const SettingRow &row) : row(row) {
    auto make = [&](auto &option) {
      option.emplace(row.option, cl::desc(row.help),
                     cl::value_desc(row.valueName), cl::cat(optionCategory()),
                     cl::sub(cl::SubCommand::getAll()));
    };
    if (row.kind == SettingKind::Flag)
      make(flag);
    else
      make(values);
    if (row.kind == SettingKind::Codes)
      values->setMiscFlag(cl::CommaSeparated);
  }

  /// Returns no words unless the option is given, with a value that is not
  /// empty. If a setting is not a list, the last option wins.
  SettingWords words() const {
    if (flag)
      return SettingWords(flag->getNumOccurrences() > 0 ? 1 : 0,
                          *flag ? "true" : "false");
    if (row.isList())
      return {values->begin(), values->end()};
    if (values->empty() || values->end()[-1].empty())
      return {};
    return {values->end()[-1]};
  }

  const SettingRow &row;

private:
  std::optional<cl::opt<bool>> flag;
  std::optional<cl::list<std::string>> values;
};

std::list<SettingOption> settingOptions = [] {
  std::list<SettingOption> options;
  for (const SettingRow &row : settingTable())
    if (!row.isOnlyOfProjects())
      options.emplace_back(row);
  return options;
}();

cl::opt<bool> allowsTools(
    "allow-tools",
    cl::desc("Trust project files to name programs, and any file to link"),
    cl::cat(optionCategory()), cl::sub(cl::SubCommand::getAll()));

std::optional<std::string> faultInOption(const SettingRow &row,
                                         const std::string &word) {
  if (row.kind == SettingKind::Files && !llvm::sys::fs::is_regular_file(word))
    return "there is no file '" + word + "'";
  return row.faultIn(word);
}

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
    SmallVector<StringRef> foreign;
    for (const auto &[name, option] : options)
      if (!llvm::is_contained(option->Categories, &optionCategory()) &&
          !llvm::is_contained(kGeneric, name))
        foreign.push_back(name);
    for (StringRef name : foreign)
      options.erase(name);
  }
  return cl::ParseCommandLineOptions(
      argc, argv,
      "Checks LLVM-dialect MLIR and shows its LLVM IR.\n"
      "Without a subcommand, it is a language server on stdin and stdout.\n",
      &llvm::errs());
}

bool configureFromOptions(Workspace &workspace) {
  Configuration configuration;
  for (const SettingOption &option : settingOptions) {
    SettingWords words = option.words();
    for (const std::string &word : words)
      if (std::optional<std::string> fault = faultInOption(option.row, word)) {
        complain("--" + option.row.option + ": " + *fault);
        return false;
      }
    configuration.set(option.row, words);
    if (!words.empty())
      workspace.projects.givenByOptions.insert(option.row.key);
  }
  workspace.projects.trusts = [](StringRef) { return allowsTools.getValue(); };
  workspace.configure(configuration);
  const Settings &settings = configuration.settings;
  if (settings.triple.empty() && settings.cpu.empty() &&
      settings.features.empty())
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
