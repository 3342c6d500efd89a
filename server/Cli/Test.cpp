#include "Base/Printable.h"
#include "CheckLines/CheckMistakes.h"
#include "Cli/Commands.h"
#include "Cli/Fixes.h"
#include "Cli/Format.h"
#include "Cli/Paths.h"
#include "Findings/Diagnostics.h"
#include "Platform/Files.h"
#include "Workspace/TestRun.h"
#include "Workspace/TestUpdate.h"
#include "Workspace/Workspace.h"

namespace llvmlsp {

namespace cl = llvm::cl;

cl::SubCommand testCommand("test", "Run lit tests, and check what they lower");

namespace {

cl::list<std::string> testPaths(cl::Positional, cl::OneOrMore,
                                cl::desc("PATH..."), cl::sub(testCommand),
                                cl::cat(optionCategory()));
FormatOption testFormat(testCommand);
cl::opt<bool> failsOnWarnings("werror", cl::desc("Treat warnings as errors"),
                              cl::sub(testCommand), cl::cat(optionCategory()));
cl::opt<bool>
    shouldUpdate("update",
                 cl::desc("Write the CHECK lines that are missing or stale"),
                 cl::sub(testCommand), cl::cat(optionCategory()));

/// Enough tests to keep the workers busy while the first one is slow.
constexpr size_t kMostRunningTests = 64;

/// One test, from when it is read until it is printed.
struct RunningTest {
  RunningTest(Workspace &workspace, std::string path)
      : path(std::move(path)),
        configuration(workspace.configurationFor(this->path)) {
    llvm::Expected<std::string> text = readFile(this->path);
    if (!text) {
      failure = llvm::toString(text.takeError());
      return;
    }
    document.replaceAll(*text);
    if (shouldUpdate)
      askForUpdate(workspace.engine);
    else
      start(workspace.engine);
  }

  TestSource source() const {
    return {document, path == "-" ? StringRef() : path, configuration};
  }
  void start(Engine &engine) {
    run.emplace(engine, source(), [] {});
  }
  bool isComplete() const { return run ? run->isComplete() : !failure.empty(); }

  void askForUpdate(Engine &engine) {
    TestQuery query = testQueryFor(source());
    query.purpose = TestQuery::Update;
    updating = engine.ask(
        query, Priority::Normal, [this, &engine](Outcome<TestResult> outcome) {
          update = updateOf(std::move(outcome));
          original = document.text();
          document.replaceAll(applyEdits(original, update->edits));
          start(engine);
        });
  }

  std::string path;
  Configuration configuration;
  Document document;
  /// There is none if `failure` says why not.
  std::optional<TestRun> run;
  std::string failure;
  /// For `--update`. The document then holds the new text.
  std::optional<TestResult> update;
  std::string original;
  Pool::Ticket updating;
};

/// Returns the line of the new text that has taken the place of the one that
/// held `offset`, counted from 1.
uint32_t lineAfterUpdate(const RunningTest &test, Offset offset) {
  Offset moved = offset;
  for (const TextEdit &edit : test.update->edits)
    if (edit.range.end <= offset)
      moved += edit.text.size() - edit.range.size();
  return test.document.lineAt(moved) + 1;
}

/// Writes the file. If that fails, so does the test.
void saveUpdate(RunningTest &test) {
  if (llvm::Error error =
          saveChangedInput(test.path, test.original, test.document.text(),
                           "updated", " with " + toolsOf(*test.update))) {
    test.failure = llvm::toString(std::move(error));
    return test.run.reset();
  }
  for (const Note &remark : test.update->remarks)
    llvm::errs() << printable(
                        (inputName(test.path) + ":" +
                         Twine(lineAfterUpdate(test, remark.range.begin)) +
                         ": note: " + remark.message)
                            .str())
                 << '\n';
}

ExitStatus print(const RunningTest &test, Format &format) {
  if (!test.run) {
    format.addFailure(inputName(test.path), test.failure);
    return complain(test.failure);
  }
  FilePart file = {inputName(test.path), test.document};
  std::vector<Diagnostic> diagnostics = test.run->diagnostics();
  // A mistake that fails its line has been reported as that failure.
  std::vector<Finding> mistakes = findCheckMistakes(test.document);
  std::erase_if(mistakes, [&](const Finding &mistake) {
    return llvm::any_of(diagnostics, [&](const Diagnostic &each) {
      return test.document.lineAt(each.finding.range.begin) ==
             test.document.lineAt(mistake.range.begin);
    });
  });
  llvm::append_range(diagnostics,
                     toDiagnostics(test.document, std::move(mistakes),
                                   test.configuration.settings.disabledRules,
                                   Range{0, test.document.size()}));
  sortByPlace(diagnostics);
  for (Diagnostic &each : diagnostics)
    if (failsOnWarnings && each.severity == Severity::Warning)
      each.severity = Severity::Error;
  format.add(file, diagnostics);
  format.addTest(file, *test.run->result());
  format.endFile();
  return std::ranges::count(diagnostics, Severity::Error,
                            &Diagnostic::severity) > 0
             ? kInputHasErrors
             : kDone;
}

bool hasFollowedLine(const RunningTest &test) {
  return test.run &&
         llvm::any_of(test.run->result()->lines, [](const RunLineResult &line) {
           return line.verdict != RunLineResult::Skipped;
         });
}

} // namespace

ExitStatus runTest(Workspace &workspace) {
  std::vector<std::string> paths = expandPaths(testPaths, [&](StringRef path) {
    return workspace.projects.excludes(path);
  });
  // The updated text of stdin has nowhere else to go than stdout.
  std::unique_ptr<Format> format = testFormat.make(
      shouldUpdate && llvm::is_contained(paths, "-") ? llvm::errs()
                                                     : llvm::outs());
  ExitStatus status = kDone;
  bool hasFollowed = false;
  std::deque<RunningTest> running;
  for (size_t printed = 0; printed < paths.size() && !llvm::outs().has_error();
       ++printed) {
    while (printed + running.size() < paths.size() &&
           running.size() < kMostRunningTests)
      running.emplace_back(workspace, paths[printed + running.size()]);
    RunningTest &test = running.front();
    workspace.runUntil([&] { return test.isComplete(); });
    if (test.update)
      saveUpdate(test);
    status = std::max(status, print(test, *format));
    hasFollowed |= hasFollowedLine(test);
    running.pop_front();
  }
  // A project file's faults are to stand above the summary.
  workspace.runUntil([&] { return workspace.projects.isIdle(); });
  format->finish();
  return hasFollowed || status != kDone
             ? status
             : complain("no RUN line could be followed");
}

} // namespace llvmlsp
