#include "Workspace/LogCheck.h"

#include "Log/Blame.h"
#include "Workspace/File.h"

namespace llvmlsp {

LogCheck::LogCheck(Engine &engine, Listener found, std::function<void()> ended)
    : engine(engine), found(std::move(found)), ended(std::move(ended)),
      module(std::make_unique<File>(engine, "")) {
  engine.scratchFiles.insert(module.get());
}

LogCheck::~LogCheck() { engine.scratchFiles.remove(module.get()); }

void LogCheck::start(std::function<Log()> open, Configuration configuration) {
  // The project's tool is not run, since it would take longer for each dump
  // than everything else.
  configuration.settings.tool.clear();
  module->configure(std::move(configuration));
  firstFindings = {};
  failure.clear();
  dumps.clear();
  hasEnded = isInStep = hasTakenFragments = false;
  run = std::make_shared<char>();
  step = engine.pool.defer([this, open = std::move(open)] {
    reader.emplace(open());
    listOn();
  });
}

void LogCheck::listOn() {
  // `readOn` meets any failure again, after the dumps before it.
  if (llvm::expectedToOptional(reader->next()).value_or(false)) {
    dumps.push_back(reader->dump());
    step = engine.pool.defer([this] { listOn(); });
    return;
  }
  blame(dumps);
  // After a keystroke, nearly all of the queries are asked again.
  engine.cache.makeRoomFor(llvm::count_if(
      dumps, [](const Dump &dump) { return dump.update.isChanged; }));
  reader.emplace(Log(reader->log));
  readOn();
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
  if (update.isChanged)
    return check();
  isInStep &= update.isFragment;
  if (update.isCutShort)
    found(*reader,
          {{Finding{.code = Code::Syntax,
                    .range = {0, reader->irBegin() - 1},
                    .message = "this dump is cut short, so it is not checked"},
            Severity::Warning}});
  step = engine.pool.defer([this] { readOn(); });
}

void LogCheck::check() {
  const ModuleState::Update &update = reader->dump().update;
  const ModuleState &state = reader->state();
  if (std::exchange(hasTakenFragments, update.isFragment) && !update.isFragment)
    firstFindings.excuse(module->diagnostics());
  if (update.startsAgain)
    firstFindings = {};
  // The last whole module may be out of date, or there may be none.
  module->setExcerpt(update.isFragment);

  Offset begin = update.hasOwnAliases ? 0 : update.start.bytes;
  std::optional<Range> edited;
  if (update.hasOwnAliases) {
    module->setText(reader->ir());
  } else if (isInStep && begin > 0) {
    Range former = Range::sized(begin, update.formerSize.bytes);
    firstFindings.replace(module->diagnosticsWithin(former));
    module->edit(former, state.addedText());
    edited = Range::sized(begin, update.size.bytes);
  } else {
    module->setText(state.text());
  }
  begin += update.indent;
  isInStep = !update.hasOwnAliases;
  module->whenChecked(std::nullopt, [this, begin, edited,
                                     thisRun = std::weak_ptr(run)] {
    if (!thisRun.expired())
      step =
          engine.pool.defer([this, begin, edited] { collect(begin, edited); });
  });
}

void LogCheck::collect(Offset begin, std::optional<Range> edited) {
  // The log may have grown since it was listed.
  unsigned number = reader->dump().number;
  std::vector<Diagnostic> first = firstFindings.select(
      *reader, module->document(), begin,
      edited ? module->diagnosticsWithin(*edited)
             : module->diagnosticsWithFixes(),
      number <= dumps.size() ? dumps[number - 1].changedBy : "");
  if (!first.empty())
    found(*reader, std::move(first));
  readOn();
}

} // namespace llvmlsp
