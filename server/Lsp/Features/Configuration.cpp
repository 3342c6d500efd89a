#include "Lsp/Features/Features.h"

namespace llvmlsp {
namespace {

/// Returns the words of `value` that the setting can take, and warns of the
/// others. Editors send every setting, so "" and `false` count as not given.
SettingWords readSetting(Server &server, const SettingRow &row,
                         const json::Value &value) {
  SettingWords words;
  auto warn = [&](const Twine &fault) {
    server.showMessage(Server::MessageType::Warning,
                       "mlirLlvm." + row.key + ": " + fault);
  };
  auto add = [&](const json::Value &each) {
    std::optional<StringRef> word = each.getAsString();
    if (std::optional<bool> flag = each.getAsBoolean();
        flag && row.kind == SettingKind::Flag)
      word = *flag ? "true" : "";
    std::string digits;
    if (std::optional<int64_t> number = each.getAsInteger();
        number && row.kind == SettingKind::Version)
      word = digits = std::to_string(*number);
    if (each.getAsNull() || word == "")
      return;
    if (!word)
      warn(row.kind == SettingKind::Flag      ? "expected true or false"
           : row.kind == SettingKind::Version ? "expected a whole number"
                                              : "expected a string");
    else if (std::optional<std::string> fault = row.faultIn(*word))
      warn(*fault);
    else
      words.emplace_back(*word);
  };
  if (const json::Array *array = value.getAsArray();
      array && (row.isList() || row.kind == SettingKind::CommaList))
    llvm::for_each(*array, add);
  else
    add(value);
  return words;
}

/// `result` is the command line's, which applies wherever the client sets
/// nothing. The ticket is for a worker's verdict on the target.
Pool::Ticket configure(Server &server, Configuration result,
                       const json::Value &section) {
  for (const SettingRow &row : settingTable()) {
    const json::Value *value = lookUp(section, row.key);
    if (!value || row.isOnlyOfProjects())
      continue;
    SettingWords words =
        row.kind == SettingKind::Files ? result.get(row) : SettingWords();
    llvm::append_range(words, readSetting(server, row, *value));
    if (!words.empty())
      result.set(row, words);
  }
  server.workspace.configure(std::move(result));

  Engine &engine = server.workspace.engine;
  const Settings &now = server.workspace.configuration().settings;
  if (now.triple.empty() && now.cpu.empty() && now.features.empty())
    return {};
  return engine.ask(
      SettingsQuery{now}, Priority::Interactive,
      [&server](const Outcome<std::vector<SettingFault>> &outcome) {
        if (const auto *faults = std::get_if<0>(&outcome))
          for (const SettingFault &fault : *faults)
            server.showMessage(Server::MessageType::Warning,
                               "mlirLlvm.target." + fault.setting +
                                   " is ignored: " + fault.message);
      });
}

} // namespace

void addConfiguration(Server &server) {
  Configuration defaults = server.workspace.configuration();
  auto verdict = std::make_shared<Pool::Ticket>();
  if (const json::Value *options =
          lookUp(server.initializeParams, "initializationOptions")) {
    const json::Value *section = lookUp(*options, "mlirLlvm");
    *verdict = configure(server, defaults, section ? *section : *options);
  }
  server.onNotification(
      "workspace/didChangeConfiguration",
      [&server, defaults, verdict](const json::Value &params) {
        if (const json::Value *section = lookUp(params, "settings.mlirLlvm"))
          *verdict = configure(server, defaults, *section);
        return llvm::Error::success();
      });
}

} // namespace llvmlsp
