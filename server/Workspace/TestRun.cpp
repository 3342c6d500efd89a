#include "Workspace/TestRun.h"

#include "Base/Printable.h"
#include "Base/UpstreamMessages.h"
#include "Editing/Navigation/Locations.h"
#include "Findings/Diagnostics.h"
#include "Lit/RunLine.h"
#include "Syntax/Lexer.h"
#include "Workspace/File.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

namespace llvmlsp {
namespace {

/// Our rules have nothing to say of an output without the LLVM dialect.
bool isWorthChecking(const RunLineResult &line) {
  return line.verdict != RunLineResult::Skipped &&
         StringRef(line.lowered).contains("llvm.");
}

/// The tool has verified its output, and a test may stop at any stage of a
/// lowering. So what we cannot read or translate is no fault of it.
bool isFaultOfOutput(const Diagnostic &diagnostic) {
  return diagnostic.severity <= Severity::Warning &&
         !llvm::is_contained({Code::Syntax, Code::Verifier, Code::LegacySyntax,
                              Code::NotTranslated, Code::Limit},
                             diagnostic.finding.code);
}

/// Returns the name of the test's op that `source` leads to.
std::optional<Range> originIn(const Document &test, const SourceChain &source) {
  for (const SourceLocation &place : source) {
    auto [file, firstLine] = upstream::fileOfChunk(place.file);
    uint32_t line = firstLine + place.line - 2;
    if (!namesTest(file) || place.column == 0)
      continue;
    Range whole = test.lineRange(line);
    if (std::optional<Token> name = tokenAt(test.text(whole), place.column - 1))
      return name->range().shifted(whole.begin);
  }
  return std::nullopt;
}

} // namespace

TestSource::TestSource(const File &file)
    : TestSource(file.document(), file.path, file.configuration()) {}

TestQuery testQueryFor(TestSource test) {
  const Settings &settings = test.configuration.settings;
  llvm::SmallString<256> path(test.path);
  if (!path.empty())
    std::ignore = llvm::sys::fs::make_absolute(path);
  return {.path = path.empty() ? "untitled.mlir" : path.str().str(),
          .text = test.document.text(),
          .tool = settings.tool,
          .version = settings.version(),
          .fileCheckOptions =
              llvm::sys::Process::GetEnv("FILECHECK_OPTS").value_or("")};
}

TestResult resultOf(Outcome<TestResult> outcome) {
  if (const auto *death = std::get_if<Death>(&outcome))
    return {{{.line = 1,
              .verdict = RunLineResult::Skipped,
              .reason = describe(*death)}}};
  return std::move(std::get<TestResult>(outcome));
}

StringRef nameOfVerdict(RunLineResult::Verdict verdict) {
  return std::array{"passed", "failed", "skipped"}[verdict];
}

TestRun::TestRun(Engine &engine, TestSource test, std::function<void()> changed,
                 std::vector<ToolOutput> earlierOutputs)
    : engine(engine), test(test), changed(std::move(changed)) {
  TestQuery query = testQueryFor(test);
  query.earlierOutputs = std::move(earlierOutputs);
  step =
      engine.ask(query, Priority::Normal, [this](Outcome<TestResult> outcome) {
        lines = resultOf(std::move(outcome));
        hasEnded = llvm::none_of(lines->lines, isWorthChecking);
        if (!hasEnded)
          checkOutputs(lines->lines);
        this->changed();
      });
}

TestRun::~TestRun() { engine.scratchFiles.remove(scratch.get()); }

void TestRun::askForOrigins() {
  TestQuery query = testQueryFor(test);
  query.purpose = TestQuery::Origins;
  hasOrigins = true;
  step =
      engine.ask(query, Priority::Normal, [this](Outcome<TestResult> outcome) {
        checkOutputs(resultOf(std::move(outcome)).lines);
      });
}

void TestRun::checkOutputs(ArrayRef<RunLineResult> results) {
  outputs.clear();
  llvm::copy_if(llvm::reverse(results), std::back_inserter(outputs),
                isWorthChecking);
  checkNextOutput();
}

void TestRun::checkNextOutput() {
  engine.scratchFiles.remove(scratch.get());
  scratch.reset();
  if (outputs.empty()) {
    hasEnded = true;
    return changed();
  }
  Configuration configuration = test.configuration;
  configuration.settings.tool.clear();
  scratch = std::make_unique<File>(engine, "");
  engine.scratchFiles.insert(scratch.get());
  scratch->configure(std::move(configuration));
  scratch->setText(outputs.back().lowered);
  scratch->whenChecked(std::nullopt, [this] {
    step = engine.pool.defer([this] { collectFindings(); });
  });
}

void TestRun::collectFindings() {
  const Document &output = scratch->document();
  Range runLine = outputs.back().range;
  LocationReader locations(output, LocationReader::Fused::AllPlaces);
  std::vector<Diagnostic> all = scratch->diagnostics();
  // The tools must run again to give locations, which few outputs need.
  if (!hasOrigins && llvm::any_of(all, isFaultOfOutput))
    return askForOrigins();
  for (const Diagnostic &diagnostic :
       llvm::make_filter_range(all, isFaultOfOutput)) {
    const Finding &found = diagnostic.finding;
    Range origin =
        originIn(test.document, locations.sourceOf(found)).value_or(runLine);
    Finding moved = {found.code, origin, "in the output: " + found.message};
    // The message names the output's values.
    std::string op =
        output.text(output.lineRange(output.lineAt(found.range.begin)));
    moved.note(origin,
               "the output has: " +
                   shortened(StringRef(op).rsplit(" loc(").first.trim(), 200));
    for (const Note &note : found.notes)
      moved.note(originIn(test.document, locations.sourceAt(note.range.begin))
                     .value_or(origin),
                 note.message);
    moved.note(runLine, "the RUN line that makes this output");
    // Several lines may lower an op in the same way.
    if (llvm::none_of(findings, [&](const Finding &each) {
          return each.range == origin && each.code == moved.code;
        }))
      findings.push_back(std::move(moved));
  }
  outputs.pop_back();
  checkNextOutput();
}

std::vector<Diagnostic> TestRun::diagnostics() const {
  std::vector<Diagnostic> all =
      toDiagnostics(test.document, findings,
                    test.configuration.settings.disabledRules, std::nullopt);
  if (!lines)
    return all;
  // A comment cannot silence a failure, since lit would not heed it.
  if (!lines->mustFail)
    for (const RunLineResult &line : lines->lines)
      for (const Finding &failure : line.failures)
        all.push_back({failure});
  else if (lines->verdict() == RunLineResult::Failed)
    all.push_back({{Code::FileCheck, lines->lines.front().range,
                    "the test passes, though it says 'XFAIL: *'"}});
  sortByPlace(all);
  return all;
}

} // namespace llvmlsp
