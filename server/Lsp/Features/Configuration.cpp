#include "Lsp/Features/Features.h"

namespace llvmlsp {
namespace {

/// `result` is the command line's, which holds wherever the client sets
/// nothing. The ticket is for a worker's verdict on the target.
Pool::Ticket configure(Server &server, Configuration result,
                       const json::Value &section) {
  auto read = [&](StringRef keys, std::string &setting) {
    const json::Value *value = lookUp(section, keys);
    if (!value || value->getAsNull())
      return;
    std::optional<StringRef> text = value->getAsString();
    if (!text)
      server.showMessage(Server::MessageType::Warning,
                         "mlirLlvm." + keys + " must be a string");
    else if (!text->empty())
      setting = *text;
  };
  read("target.triple", result.settings.triple);
  read("target.cpu", result.settings.cpu);
  read("target.features", result.settings.features);
  read("passPipeline", result.settings.passPipeline);
  read("ptxas", result.settings.ptxas);
  read("relocationModel", result.settings.relocationModel);
  if (!isRelocationModel(result.settings.relocationModel)) {
    server.showMessage(Server::MessageType::Warning,
                       "mlirLlvm.relocationModel must be 'static' or 'pic'");
    result.settings.relocationModel.clear();
  }
  if (const json::Value *force = lookUp(section, "target.force"))
    result.settings.forcesTarget |= force->getAsBoolean().value_or(false);

  if (const json::Value *rules = lookUp(section, "rules.disabled");
      rules && rules->getAsArray())
    for (const json::Value &rule : *rules->getAsArray()) {
      if (std::optional<Code> code = parseCode(rule.getAsString().value_or("")))
        result.disabledRules.push_back(*code);
      else
        server.showMessage(
            Server::MessageType::Warning,
            llvm::formatv("mlirLlvm.rules.disabled: there is no rule {0}",
                          rule));
    }
  if (const json::Value *link = lookUp(section, "link");
      link && link->getAsArray())
    for (const json::Value &path : *link->getAsArray())
      result.settings.link.push_back(path.getAsString().value_or("").str());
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
