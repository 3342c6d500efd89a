#include "Workspace/CostComparison.h"

namespace llvmlsp {

CostComparison::CostComparison(Engine &engine, const Difference &difference,
                               std::array<Configuration, 2> configurations,
                               unsigned level, std::function<void()> ended)
    : engine(engine), level(level), ended(std::move(ended)) {
  if (difference.endsAlike) {
    ending = engine.pool.defer(this->ended);
    return;
  }
  for (auto [build, text, configuration] :
       llvm::zip(builds, difference.modules, configurations)) {
    build.file = std::make_unique<File>(engine, "");
    engine.scratchFiles.insert(build.file.get());
    build.file->configure(std::move(configuration));
    build.file->setText(text);
    // Only a finished check rules out a hang.
    build.file->whenChecked(std::nullopt, [this, &own = build] { start(own); });
  }
}

CostComparison::~CostComparison() {
  for (Build &build : builds)
    engine.scratchFiles.remove(build.file.get());
}

void CostComparison::start(Build &build) {
  const Document &document = build.file->document();
  if (document.isTooLarge())
    return end(build, "it is too large");
  build.remaining = modulesIn(document, {0, document.size()});
  std::ranges::reverse(build.remaining);
  takeNextModule(build);
}

void CostComparison::takeNextModule(Build &build) {
  if (build.remaining.empty())
    return end(build);
  ModuleExtent module = std::move(build.remaining.back());
  build.remaining.pop_back();
  File &file = *build.file;
  std::optional<MappedSlice> header;
  if (Node *container = containerAt(file.document(), module.offset))
    header = file.sliceOf(*container);
  TargetQuery query = {header ? std::move(header->slice) : Slice::whole(""),
                       file.configuration().settings};
  build.step = engine.ask(
      query, Priority::Interactive,
      [this, &build, offset = module.offset](Outcome<Target> outcome) {
        const auto *target = std::get_if<Target>(&outcome);
        if (target && target->origin == Target::None)
          takeNextModule(build);
        else
          compile(build, offset);
      });
}

void CostComparison::compile(Build &build, Offset offset) {
  TranslationScope scope = moduleAt(*build.file, offset);
  if (holdsFatalItem(*build.file, scope.range))
    return end(build, "it cannot be translated safely");
  build.step = engine.ask(
      ExplainQuery{scope.completeWithSources(*build.file, {.optLevel = level})},
      Priority::Interactive, [this, &build](Outcome<Explanation> outcome) {
        Explanation explanation = orRefusal(std::move(outcome));
        if (explanation.status.error)
          return end(build, explanation.status.error->message);
        llvm::append_range(build.functions, explanation.functions);
        takeNextModule(build);
      });
}

void CostComparison::end(Build &build, std::string reason) {
  build.hasEnded = true;
  build.failure = std::move(reason);
  auto &[before, after] = builds;
  if (!before.hasEnded || !after.hasEnded)
    return;
  if (!before.failure.empty())
    failure = "the first module does not compile: " + before.failure;
  else if (!after.failure.empty())
    failure = "the second module does not compile: " + after.failure;
  else if (!before.functions.empty() && !after.functions.empty())
    changes = findCostChanges(before.functions, after.functions);
  if (!failure.empty())
    failure.insert(0, "Registers and instructions are not compared, since ");
  ending = engine.pool.defer(ended);
}

} // namespace llvmlsp
