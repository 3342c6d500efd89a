#include "Workspace/KeptTests.h"

#include "Base/ChangedPart.h"
#include "Lit/RunLine.h"

namespace llvmlsp {

using namespace std::chrono_literals;

/// A run takes all of the text, so a larger test waits for a pause in typing.
constexpr size_t kMostBytesTestedAtOnce = 256 << 10;
constexpr auto kPauseBeforeTest = 300ms, kPauseBeforeConfirming = 500ms;

static bool isTestOfProjectTool(const File &file) {
  const Document &document = file.document();
  return !file.configuration().settings.tool.empty() &&
         !readRunLines(
              document.text({0, std::min(document.size(), kHeadOfTest)}))
              .empty();
}

void KeptTests::startWatching(File &file) {
  bool hasRun = resultFor(file) != nullptr;
  if (!std::exchange(tests[&file].isWatched, true) && hasRun)
    onChange(file);
}

void KeptTests::stopWatching(File &file) {
  if (auto own = tests.find(&file);
      own != tests.end() && std::exchange(own->second.isWatched, false))
    onChange(file);
}

void KeptTests::restart(File &file) {
  if (auto own = tests.find(&file); own != tests.end()) {
    own->second.text.reset();
    own->second.toolOutputs.clear();
  }
  follow(file);
}

void KeptTests::follow(File &file) {
  auto own = tests.find(&file);
  bool isWatched = own != tests.end() && own->second.isWatched;
  if (!isWatched && (file.isLog() || !isTestOfProjectTool(file))) {
    if (own == tests.end())
      return;
    std::vector<Waiting> waiting = std::move(own->second.waiting);
    tests.erase(own);
    for (Waiting &each : waiting)
      each.task();
    return;
  }
  Kept &test = tests[&file];
  if (!test.text.expired() && test.configuration == file.configuration())
    return;
  if (test.configuration != file.configuration())
    test.toolOutputs.clear();
  test.confirmation = {};
  test.text = file.watchText();
  test.configuration = file.configuration();
  test.run.reset();
  test.pause = engine.pool.defer(
      [this, &file, &test] {
        // An edit that has come since is about to be followed.
        if (!test.text.expired())
          launch(file, test);
      },
      file.document().size() > kMostBytesTestedAtOnce ? kPauseBeforeTest : 0ms);
}

void KeptTests::launch(File &file, Kept &test) {
  // What follows a step may destroy the run, so it is not done from within it.
  auto changed = [this, &file, &test] {
    test.toolOutputs = test.run->result()->toolOutputs;
    // A tool can change without a sign, as when one of its libraries is
    // rebuilt.
    if (test.run->result()->usesEarlierOutput)
      test.confirmation = engine.pool.defer([this, &file] { restart(file); },
                                            kPauseBeforeConfirming);
    test.pause = engine.pool.defer([this, &file, &test] {
      std::vector<Waiting> waiting = std::exchange(test.waiting, {});
      onChange(file);
      for (Waiting &each : waiting)
        wait(file, std::move(each));
    });
  };
  test.run = std::make_unique<TestRun>(engine, file, changed, test.toolOutputs);
}

KeptTests::Kept *KeptTests::current(File &file) {
  follow(file);
  auto own = tests.find(&file);
  return own == tests.end() ? nullptr : &own->second;
}

const TestResult *KeptTests::resultFor(File &file) {
  const Kept *test = current(file);
  return test && test->run ? test->run->result() : nullptr;
}

void KeptTests::wait(File &file, Waiting waiter) {
  Kept *test = current(file);
  if (!test ||
      (test->run && (waiter.needsRules ? test->run->isComplete()
                                       : test->run->result() != nullptr)))
    waiter.task();
  else
    test->waiting.push_back(std::move(waiter));
}

void KeptTests::whenLinesHaveRun(File &file, EventLoop::Task task) {
  wait(file, {/*needsRules=*/false, std::move(task)});
}

void KeptTests::whenComplete(File &file, EventLoop::Task task) {
  wait(file, {/*needsRules=*/true, std::move(task)});
}

/// Moves the marks from one text to the next. An edit within a mark stretches
/// it, and a mark whose text is all gone is dropped.
static void moveMarks(std::vector<Diagnostic> &marks, StringRef before,
                      StringRef after) {
  auto [edit, typed] = changedPart(before, after);
  auto move = [&](Range &range) {
    Offset growth = typed.size() - edit.size();
    if (range.begin >= edit.end)
      range = range.shifted(growth);
    else if (range.end > edit.begin)
      range = {std::min(range.begin, edit.begin),
               std::max(range.end, edit.end) + growth};
  };
  std::erase_if(marks, [&](const Diagnostic &mark) {
    return edit.contains(mark.finding.range);
  });
  for (Diagnostic &mark : marks) {
    move(mark.finding.range);
    for (Note &note : mark.finding.notes)
      move(note.range);
  }
}

static bool ranOnlyBuiltInTools(const File &file, const RunLineResult &line) {
  return line.usesBuiltInTool &&
         !llvm::is_contained(line.tools, file.configuration().settings.tool);
}

static const Scope *chunkAt(const Document &document, Offset offset) {
  const Node *node = document.nodeAt(offset);
  return node ? node->scope->chunk : nullptr;
}

/// Returns the failures that are not to be marked: those of lines that only a
/// built-in tool has run, unless the user is watching, and a tool's errors in a
/// chunk that has a syntax error anyway.
static std::vector<const Finding *> unmarkedFailures(const File &file,
                                                     const TestResult &result,
                                                     bool isWatched,
                                                     ArrayRef<Diagnostic> own) {
  auto hasSyntaxError = [&](Offset offset) {
    return llvm::any_of(own, [&](const Diagnostic &each) {
      return each.finding.code == Code::Syntax &&
             each.severity == Severity::Error &&
             chunkAt(file.document(), each.finding.range.begin) ==
                 chunkAt(file.document(), offset);
    });
  };
  std::vector<const Finding *> unmarked;
  for (const RunLineResult &line : result.lines)
    for (const Finding &failure : line.failures)
      if ((!isWatched && ranOnlyBuiltInTools(file, line)) ||
          (!line.fileCheck && hasSyntaxError(failure.range.begin)))
        unmarked.push_back(&failure);
  return unmarked;
}

static std::vector<Diagnostic> marksOf(const File &file, const TestRun &run,
                                       bool isWatched,
                                       ArrayRef<Diagnostic> own) {
  const TestResult &result = *run.result();
  if (!isWatched && llvm::all_of(result.lines, [&](const RunLineResult &line) {
        return ranOnlyBuiltInTools(file, line);
      }))
    return {};
  std::vector<Diagnostic> marks = run.diagnostics();
  // `test` counts a failure in any case, but its mark can be turned off.
  std::erase_if(marks, [&](const Diagnostic &mark) {
    return llvm::is_contained(file.configuration().settings.disabledRules,
                              spellingOf(mark.finding.code));
  });
  for (const Finding *failure : unmarkedFailures(file, result, isWatched, own))
    std::erase_if(marks, [&](const Diagnostic &mark) {
      return mark.finding == *failure;
    });
  return marks;
}

/// Returns whether the file's own diagnostic tells of the same mistake.
static bool isDoubleOf(const Diagnostic &mark, const Diagnostic &own,
                       const Document &document) {
  Code code = own.finding.code;
  return document.lineAt(mark.finding.range.begin) ==
             document.lineAt(own.finding.range.begin) &&
         (mark.finding.code == code || (mark.finding.code == Code::FileCheck &&
                                        (own.severity == Severity::Error ||
                                         code == Code::CheckVariableUndefined ||
                                         code == Code::CheckMisspelt)));
}

void KeptTests::addMarks(File &file, std::vector<Diagnostic> &diagnostics) {
  Kept *test = current(file);
  if (!test)
    return;
  std::vector<Diagnostic> &marks = test->marks;
  if (!marks.empty())
    moveMarks(marks, test->markedText, file.document().text());
  if (const TestRun *run = test->run.get(); run && run->result()) {
    std::erase_if(marks, [&](const Diagnostic &mark) {
      return run->isComplete() || mark.finding.code == Code::FileCheck;
    });
    for (Diagnostic &mark : marksOf(file, *run, test->isWatched, diagnostics))
      if (run->isComplete() || mark.finding.code == Code::FileCheck)
        marks.push_back(std::move(mark));
  }
  std::erase_if(marks, [&](const Diagnostic &mark) {
    return llvm::any_of(diagnostics, [&](const Diagnostic &own) {
      return isDoubleOf(mark, own, file.document());
    });
  });
  test->markedText = marks.empty() ? "" : file.document().text();
  llvm::append_range(diagnostics, marks);
}

} // namespace llvmlsp
