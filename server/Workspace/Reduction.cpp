#include "Workspace/Reduction.h"

#include "Base/Printable.h"
#include "Behaviour/RunComparison.h"
#include "Editing/Layout/Format.h"
#include "Lit/PassPipeline.h"
#include "Lit/Reproducer.h"
#include "Workspace/Running.h"
#include "Workspace/TestRun.h"

namespace llvmlsp {

static std::string codeOf(const File &file) {
  std::string text = Slice::whole(file.document().text()).text;
  return withoutConsole(text).in(text).str();
}

Reduction::Reduction(Engine &engine, File &source, Symptom given,
                     std::function<void()> ended)
    : symptom(std::move(given)), engine(engine), reducer(codeOf(source)),
      ended(std::move(ended)), scratch(engine, "") {
  for (const Diagnostic &each : source.diagnostics())
    if (severityOf(each.finding.code) == Severity::Error) {
      toleratedErrors.insert(
          FindingSignature::of(each.finding.code, each.finding.message));
      hasErrors |= each.severity == Severity::Error;
    }
  scratch.configure(source.configuration());
  scratch.setExcerpt(source.configuration().isExcerpt);
  settings = scratch.configuration().settings;
  if (symptom.kind == Symptom::FoundInWhole)
    scratch.checkAsWhole(File::Timing::AtOnce);
  if (symptom.kind == Symptom::PassFails) {
    reproducerQuery = testQueryFor(source);
    reproducerQuery.text.clear();
  }
  engine.scratchFiles.insert(&scratch);
  step = engine.pool.defer([this] { advance(); });
}

Reduction::~Reduction() { engine.scratchFiles.remove(&scratch); }

void Reduction::advance() {
  if (std::optional<std::string> text = reducer.propose()) {
    ++trials;
    return judge(*text, [this, text](bool holds) {
      if (holds)
        reducer.accept(*text);
      step = engine.pool.defer([this] { advance(); });
    });
  }
  if (reducer.isFinished())
    return symptom.kind == Symptom::PassFails ? applyFirstPasses(SIZE_MAX)
                                              : finish();
  auto startNext = [this](const Outcome<ValueTypes> &outcome) {
    const auto *types = std::get_if<ValueTypes>(&outcome);
    reducer.startNext(types ? *types : ValueTypes());
    advance();
  };
  step = reducer.needsTypes()
             ? engine.ask(ValueTypesQuery{Slice::whole(best())},
                          Priority::Normal, startNext)
             : engine.pool.defer([startNext] { startNext({}); });
}

void Reduction::runReproducer(std::string text,
                              std::function<void(TestResult)> done) {
  TestQuery query = reproducerQuery;
  query.text = std::move(text);
  query.tool = scratch.configuration().settings.tool;
  step = engine.ask(query, Priority::Normal,
                    [done = std::move(done)](Outcome<TestResult> outcome) {
                      done(resultOf(std::move(outcome)));
                    });
}

/// Tries to replace the IR with what up to `count` passes make of it, and to
/// take those out of the pipeline. The new IR is then reduced in its turn.
void Reduction::applyFirstPasses(size_t count) {
  std::optional<Reproducer> reproducer = readReproducer(best());
  std::optional<PassPipeline> pipeline =
      reproducer ? PassPipeline::parse(reproducer->pipeline) : std::nullopt;
  size_t all = pipeline ? pipeline->passes.size() : 0;
  if (all < 2 || count == 0)
    return finish();
  count = std::min(count, all - 1);
  std::string block =
      reproducer->blockWith(best(), pipeline->print(count, all));
  runReproducer(
      applyEdits(best(), {reproducer->withPipeline(pipeline->print(0, count))}),
      [this, count, block](const TestResult &result) {
        if (result.verdict() != RunLineResult::Passed)
          return applyFirstPasses(count - 1);
        std::string text = result.lines.front().lowered + block;
        ++trials;
        judge(text, [this, count, text](bool holds) {
          if (!holds)
            return applyFirstPasses(count - 1);
          reducer.restart(text);
          advance();
        });
      });
}

/// The test names the project's tool only if the symptom is lost without it.
void Reduction::finish() {
  auto end = [this](bool holdsWithoutTool) {
    if (holdsWithoutTool)
      settings.tool.clear();
    hasEnded = true;
    ended();
  };
  if (settings.tool.empty() || symptom.kind == Symptom::Tested)
    return end(false);
  Configuration withoutTool = scratch.configuration();
  withoutTool.settings.tool.clear();
  scratch.configure(withoutTool);
  judge(best(), end);
}

void Reduction::afterCheck(std::function<void()> then) {
  scratch.whenChecked(std::nullopt, [this, then = std::move(then)] {
    step = engine.pool.defer(then);
  });
}

bool Reduction::showsFinding() {
  bool isShown = false, fails = false;
  for (const Diagnostic &each : scratch.diagnostics()) {
    FindingSignature signature =
        FindingSignature::of(each.finding.code, each.finding.message);
    if (severityOf(signature.code) == Severity::Error &&
        !toleratedErrors.contains(signature))
      return false;
    isShown |= signature == symptom.signature;
    fails |= each.severity == Severity::Error;
  }
  hasErrors = isShown ? fails : hasErrors;
  return isShown;
}

void Reduction::judgeRun(const std::string &text, const Verdict &done) {
  auto run = [this](StringRef module, const RunOptions &options,
                    std::optional<unsigned> level, auto then) {
    step = startRun(engine, module, scratch.configuration().settings, options,
                    level, std::move(then));
  };
  if (symptom.kind == Symptom::Faults)
    return run(text, symptom.run, symptom.output.optLevel,
               [this, done](const RunReport &report) {
                 done(symptom.isFaultOf(report));
               });
  run(text, symptom.run, std::nullopt,
      [this, run, text, done](const RunReport &before) {
        std::optional<std::string> changed =
            endsWell(before) ? symptom.transform(text) : std::nullopt;
        if (!changed)
          return done(false);
        run(*changed, withInputsOf(before, symptom.run),
            symptom.output.optLevel,
            [this, before, done](const RunReport &after) {
              done((symptom.isFault ? symptom.isFaultOf(after)
                                    : endsWell(after)) &&
                   compareRuns(before, after, symptom.run.tolerance).verdict ==
                       RunComparison::Differs);
            });
      });
}

void Reduction::judge(const std::string &text, Verdict done) {
  if (symptom.kind == Symptom::Tested)
    return done(symptom.test(text));
  if (symptom.kind == Symptom::Faults || symptom.kind == Symptom::Differs)
    return judgeRun(text, done);
  if (symptom.kind == Symptom::PassFails)
    return runReproducer(text, [this, done](const TestResult &result) {
      std::optional<Symptom> shown = Symptom::ofReproducer(result);
      done(shown && shown->signature == symptom.signature);
    });
  if (symptom.kind == Symptom::Untranslatable) {
    TranslateQuery query = {Slice::whole(text), scratch.settingsForLowering(),
                            symptom.output};
    query.seeksCulprit = false;
    step = engine.ask(
        query, Priority::Normal, [this, done](Outcome<Translated> outcome) {
          std::optional<TranslateError> error =
              orRefusal(std::move(outcome)).status.error;
          done(error &&
               FindingSignature::of(symptom.signature.code, error->message) ==
                   symptom.signature);
        });
    return;
  }
  scratch.setText(text);
  afterCheck([this, done] { done(showsFinding()); });
}

std::string Reduction::asTest(StringRef upstream) const {
  Document document;
  document.replaceAll(StringRef(best()).ltrim());
  // The user's test may depend even on whitespace.
  std::string text =
      symptom.kind == Symptom::Tested
          ? best()
          : applyEdits(document.text(),
                       format(document, {0, document.size()}, {}));
  if (symptom.kind != Symptom::Tested && !text.ends_with('\n'))
    text += '\n';
  bool needsTool = !settings.tool.empty() && symptom.kind != Symptom::Tested;
  return testHeader(symptom, settings, hasErrors) +
         (needsTool ? "// This test needs the project's tool, '" +
                          printable(settings.tool) +
                          "'.\n// Keep it under a .mlir-llvm-lsp.yaml that "
                          "gives that as 'tool'.\n"
                    : "") +
         (upstream.empty() ? "" : "// " + upstream.str() + "\n") + "\n" + text;
}

} // namespace llvmlsp
