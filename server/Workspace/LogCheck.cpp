#include "Workspace/LogCheck.h"

#include "Workspace/File.h"

namespace llvmlsp {

LogCheck::LogCheck(Engine &engine, Listener found, std::function<void()> ended)
    : engine(engine), found(std::move(found)), ended(std::move(ended)),
      module(std::make_unique<File>(engine, "")) {
  engine.scratchFiles.insert(module.get());
}

LogCheck::~LogCheck() { engine.scratchFiles.remove(module.get()); }

void LogCheck::start(std::function<Log()> open, Configuration configuration) {
  // The tool would take longer for each dump than all else.
  configuration.settings.tool.clear();
  module->configure(std::move(configuration));
  firstFindings = {};
  failure.clear();
  hasEnded = false;
  run = std::make_shared<char>();
  step = engine.pool.defer([this, open = std::move(open)] {
    reader.emplace(open());
    readOn();
  });
}

void LogCheck::readOn() {
  llvm::Expected<bool> hasDump = reader->next();
  if (!hasDump || !*hasDump) {
    failure = llvm::toString(hasDump.takeError());
    hasEnded = true;
    reader.reset();
    return ended();
  }
  const ModuleState::Update &update = reader->dump().update;
  if (!update.isChanged) {
    step = engine.pool.defer([this] { readOn(); });
    return;
  }
  // The last whole module may be out of date, or there may be none.
  module->setExcerpt(update.isFragment);
  module->setText(reader->state().text());
  module->whenChecked(std::nullopt, [this, thisRun = std::weak_ptr(run)] {
    if (!thisRun.expired())
      step = engine.pool.defer([this] { collect(); });
  });
}

void LogCheck::collect() {
  std::vector<Diagnostic> first = firstFindings.select(
      *reader, module->document(), module->diagnosticsWithFixes());
  if (!first.empty())
    found(*reader, std::move(first));
  readOn();
}

} // namespace llvmlsp
