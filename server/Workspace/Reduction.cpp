#include "Workspace/Reduction.h"

#include "Base/Printable.h"
#include "Behaviour/RunComparison.h"
#include "Editing/Layout/Format.h"
#include "Workspace/Running.h"

namespace llvmlsp {

Reduction::Reduction(Engine &engine, File &source, Symptom given,
                     std::function<void()> ended)
    : symptom(std::move(given)), engine(engine),
      reducer(Slice::whole(source.document().text()).text),
      ended(std::move(ended)), scratch(engine, "") {
  for (const Diagnostic &each : source.diagnostics())
    if (severityOf(each.finding.code) == Severity::Error) {
      toleratedErrors.insert(Gist::of(each.finding.code, each.finding.message));
      hasErrors |= each.severity == Severity::Error;
    }
  scratch.configure(source.configuration());
  scratch.setExcerpt(source.configuration().isExcerpt);
  settings = scratch.configuration().settings;
  if (symptom.kind == Symptom::FoundInWhole)
    scratch.checkAsWhole(File::Timing::AtOnce);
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
    return finish();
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
    Gist gist = Gist::of(each.finding.code, each.finding.message);
    if (severityOf(gist.code) == Severity::Error &&
        !toleratedErrors.contains(gist))
      return false;
    isShown |= gist == symptom.gist;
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
  if (symptom.kind == Symptom::Untranslatable) {
    TranslateQuery query = {Slice::whole(text), scratch.settingsForLowering(),
                            symptom.output};
    query.seeksCulprit = false;
    step = engine.ask(query, Priority::Normal,
                      [this, done](Outcome<Translated> outcome) {
                        std::optional<TranslateError> error =
                            orRefusal(std::move(outcome)).status.error;
                        done(error && Gist::of(symptom.gist.code,
                                               error->message) == symptom.gist);
                      });
    return;
  }
  scratch.setText(text);
  afterCheck([this, done] { done(showsFinding()); });
}

std::string Reduction::asTest(StringRef upstream) const {
  Document document;
  document.replaceAll(StringRef(best()).ltrim());
  // The user's test may heed even blanks.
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
